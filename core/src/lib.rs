//! The constant description of a shared type. Depend on `skc-types`, which re-exports it.
//!
//! It is a crate of its own so that it, and the generator that reads it, compile while the macros
//! do.

#![no_std]

mod call;
#[doc(hidden)]
pub mod description;
mod foreign;
mod shared;

pub use call::*;
pub use description::bits::DoesNotFit;
pub use description::module::Module;
pub use shared::Shared;
