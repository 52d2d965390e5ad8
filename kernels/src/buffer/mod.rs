//! Typed memory on a device. Each file adds one group of methods to [`Buffer`].

mod access;
mod argument;
mod background;
mod create;
mod host;
mod map;
mod mapping;
mod pinned;
#[cfg(test)]
mod random_tests;
mod slice;
mod span;
mod tail;

pub use access::{Borrowed, BorrowedMut, Owned, Readable, Writable};
pub use argument::InPlace;
pub use background::{Rejected, Transfer};
pub use pinned::Pinned;
pub use span::{Buffer, Slice, SliceMut};
