//! OpenCL's types for Rust, and a derive that shares your own with kernels.

#![no_std]

mod bits;
mod call;
#[doc(hidden)]
pub mod description;
mod shared;
mod vocabulary;

pub use bits::DoesNotFit;
pub use call::*;
pub use shared::Shared;
pub use vocabulary::*;

/// What a file of shared definitions needs: `use skc_types::prelude::*;`.
pub mod prelude {
    pub use crate::vocabulary::everyday::*;
    pub use crate::{Constant, Local, Shared};
}
