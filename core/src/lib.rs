//! The constant description of a shared type. Depend on `skc-types`, which re-exports it.
//!
//! It is a crate of its own so that it, and the generator that reads it, compile while the macros
//! do.

#![no_std]

mod address;
// The items that are public only through `__private` have a comment only where they need one.
#[allow(missing_docs)]
mod api;
#[allow(missing_docs)]
mod argument;
#[allow(missing_docs)]
mod call;
#[allow(missing_docs)]
mod description;
mod foreign;
#[allow(missing_docs)]
mod parameter;
mod shared;

pub use address::DeviceAddress;
pub use api::{Api, BufferMutOn, BufferOn, CudaApi, OpenCl};
pub use call::{Arguments, Call};
pub use description::bits::DoesNotFit;
pub use description::module::Module;
pub use parameter::{
    AnyBuffer, AnyBufferMut, Constant, DeviceBuffer, DeviceBufferMut, DeviceImage, DeviceSampler,
    Local, image,
};
pub use shared::Shared;

/// What the macros emit and the other skc crates read. This is not a stable interface.
#[doc(hidden)]
pub mod __private {
    pub use crate::api::{lend, lend_mut};
    pub use crate::argument::{Argument, HandOver, Handle, Object};
    pub use crate::call::{Captured, call_parts, new_call, new_call_on};
    pub use crate::description::*;
    pub use crate::parameter::{local_argument, optional_argument};
}
