//! The naming rules of OpenCL C, shared by skc's macros, its generator and its importer.
//!
//! This crate is a detail of those three and has no stable interface.

mod case;
mod derived;
mod reserved;

pub use case::screaming_snake_case;
pub use derived::{bit_field_functions, bit_field_macros, default_prefix, variant_constant};
pub use reserved::{Refusal, Role, check, is_cpp_keyword};

/// Hashes text to the same value on every host and with every compiler (64-bit FNV-1a).
pub const fn hash(text: &str) -> u64 {
    let (mut hash, mut bytes) = (0xcbf2_9ce4_8422_2325_u64, text.as_bytes());
    while let [byte, rest @ ..] = bytes {
        (hash, bytes) = ((hash ^ *byte as u64).wrapping_mul(0x0100_0000_01b3), rest);
    }
    hash
}
