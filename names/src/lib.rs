//! The rules that skc's macros, its generator and its importer share: which C names are free, which
//! clash, which layouts C chooses by itself, and which types a kernel can take by value.
//!
//! This crate is a detail of those three and has no stable interface.

pub mod by_value;
mod case;
mod clashes;
mod derived;
mod instances;
mod layout;
mod reserved;

pub use case::screaming_snake_case;
pub use clashes::{Claim, Namespace};
pub use derived::{bit_field_functions, bit_field_macros, default_prefix, variant_constant};
pub use instances::{argument_hash, instance_suffix};
pub use layout::{alignment_for_gap, enum_storage};
pub use reserved::{Refusal, Role, check, is_cpp_keyword, is_cuda_built_in};

/// How many levels of records and arrays a type may have. It bounds every recursion over one.
pub const MAX_DEPTH: usize = 256;

/// Hashes text to the same value on every host and with every compiler (64-bit FNV-1a).
pub const fn hash(text: &str) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x0100_0000_01b3;

    let (mut hash, mut bytes) = (OFFSET_BASIS, text.as_bytes());
    while let [byte, rest @ ..] = bytes {
        hash = (hash ^ *byte as u64).wrapping_mul(PRIME);
        bytes = rest;
    }
    hash
}
