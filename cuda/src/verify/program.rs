//! What `verify` may ask of CUDA, and the program that asks it.

use skc_codegen::{Error, Header};
use skc_verify::__private::{Profile, Texts, texts};

/// Every GPU has this much constant memory, and gives a block this much shared memory.
const MOST_BYTES: usize = 48 << 10;
/// The driver aligns every allocation to this.
const MOST_ALIGN: usize = 256;
/// Every GPU and toolkit allows a kernel's parameters this much.
const PARAMETER_BYTES: usize = 4096;

/// The limits are the same for every GPU.
pub(super) fn profile(name: String) -> Profile {
    Profile {
        name,
        has_fp64: true,
        has_flexible_arrays: false,
        takes_any_value: true,
        // Tables are in global memory.
        max_table_size: usize::MAX,
        max_constant_size: MOST_BYTES,
        max_local_size: MOST_BYTES,
        max_buffer_align: MOST_ALIGN,
        max_local_align: MOST_ALIGN,
        max_parameter_size: PARAMETER_BYTES,
        argument_bytes_in_a_kernel: PARAMETER_BYTES,
        statements_in_a_kernel: 10_000,
        faults: Vec::new(),
    }
}

/// The header's own checks are off, so that a difference can be measured and reported in full.
pub(super) fn assemble(Texts { header, answers, trips, kernels, .. }: &Texts) -> String {
    let macros = include_str!("verify.cu");
    // A constant named `bits` has been reported before the trips, where it would rewrite a half's member.
    format!(
        "#define SKC_NO_CHECKS\n#define SKC_VERIFY_MOST_BYTES {MOST_BYTES}\n\
         #define SKC_VERIFY_MOST_ALIGN {MOST_ALIGN}\n\
         {header}{macros}{answers}#undef bits\n{trips}{kernels}"
    )
}

/// The program that `verify` would build, for tests that have a compiler but no GPU.
pub fn verify_program(header: &Header) -> Result<String, Error> {
    texts(&profile(String::new()), header).map(|texts| assemble(&texts))
}
