//! The `skc_*` types.

#![expect(non_camel_case_types, reason = "they are spelled as in C")]

mod boolean;
mod half;
mod types;

pub use everyday::*;

/// The part of the vocabulary that belongs in the prelude.
pub(crate) mod everyday {
    pub use super::boolean::skc_bool;
    pub use super::half::skc_half;
    pub use super::types::*;
}
