//! The naming rules of OpenCL C, shared by skc's macros, its generator and its importer.
//!
//! This crate is a detail of those three and has no stable interface.

mod case;
mod reserved;

pub use case::screaming_snake_case;
pub use reserved::{Refusal, Role, check};

/// Hashes text to the same value on every host and with every compiler (64-bit FNV-1a).
pub fn hash(text: &str) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}
