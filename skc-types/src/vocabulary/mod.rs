//! The `skc_*` types.
//!
//! This crate is on every user's critical path, and there are 55 vectors. So each gets only thin
//! `#[inline]` impls, and the logic is written once, over lanes.

#![expect(non_camel_case_types, reason = "they are spelled as in C")]

/// `From` in both directions, between a vector and a type that converts with the same array.
macro_rules! through_array {
    ($ours:ty, $theirs:ty) => {
        impl From<$theirs> for $ours {
            #[inline]
            fn from(vector: $theirs) -> Self {
                Self::from_array(vector.into())
            }
        }

        impl From<$ours> for $theirs {
            #[inline]
            fn from(vector: $ours) -> Self {
                vector.to_array().into()
            }
        }
    };
}

mod atomic;
mod boolean;
mod convert;
mod half;
mod interop;
mod lane;
mod lanewise;
mod length;
mod limits;
mod operators;
mod packed;
mod quads;
mod rounding;
mod types;
mod vector;

pub use convert::Convert;
pub use everyday::*;
pub use length::WrongLength;
pub use rounding::Rounding;
pub use vector::Vector;

/// The part of the vocabulary that belongs in the prelude.
pub(crate) mod everyday {
    pub use super::atomic::*;
    pub use super::boolean::skc_bool;
    pub use super::half::skc_half;
    pub use super::limits::*;
    pub use super::packed::*;
    pub use super::types::*;
    // Their methods, but not their names, which users' own types may want.
    pub use super::{Convert as _, Vector as _};
}
