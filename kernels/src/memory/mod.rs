//! A device's memory as bytes, and the routes between it and the host's.
//!
//! Host memory appears as raw pointers throughout, because padding must never be seen as `&[u8]`.

mod allocation;
mod commands;
mod elements;
mod object;
mod parallel;
mod region;
mod staging;
mod transfer;

pub(crate) use allocation::Allocation;
pub(crate) use commands::{Host, Memory, unmap};
pub(crate) use elements::Elements;
pub(crate) use object::MemoryObject;
pub(crate) use parallel::copy;
pub(crate) use region::Region;
