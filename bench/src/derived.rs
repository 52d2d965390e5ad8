//! The generated kernels and the first thousand generated structs, declared in this binary, for rows that need a device.

use skc_codegen::Header;

#[allow(dead_code, unused_imports)]
mod generated {
    include!(concat!(env!("OUT_DIR"), "/derived.rs"));
}

/// The header `structs.h` of `structs::generate(count)`. `count` is a multiple of ten.
pub fn header(count: usize) -> Header {
    generated::TENS[..count / 10]
        .iter()
        .copied()
        .fold(Header::new("structs.h"), Header::with_module)
}

/// The header `steps.h`, which declares `count` of the generated kernels.
pub fn kernel_header(count: usize) -> Header {
    let modules = crate::kernels::COUNTS.into_iter().zip(generated::KERNELS);
    let chosen = modules.filter(|&(each, _)| each == count).map(|(_, module)| *module);
    chosen.fold(Header::new("steps.h"), Header::with_module)
}
