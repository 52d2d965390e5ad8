//! The first thousand generated structs, derived in this binary, for rows that need a device.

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
