//! How a [`Buffer`](crate::Buffer) holds its memory, which decides what it may do.

use std::marker::PhantomData;

/// The buffer owns its memory.
#[derive(Debug)]
pub struct Owned;

/// It is a [`Slice`](crate::Slice) of another buffer.
#[derive(Clone, Copy, Debug)]
pub struct Borrowed<'a>(PhantomData<&'a ()>);

/// It is a [`SliceMut`](crate::SliceMut) of another buffer.
#[derive(Debug)]
pub struct BorrowedMut<'a>(PhantomData<&'a mut ()>);

/// Any of the three. A function that takes `&Buffer<T, impl Readable>` takes slices too.
pub trait Readable: Send + Sync + sealed::Sealed {}

/// [`Owned`] or [`BorrowedMut`].
pub trait Writable: Readable {}

mod sealed {
    pub trait Sealed {}
}

impl sealed::Sealed for Owned {}
impl sealed::Sealed for Borrowed<'_> {}
impl sealed::Sealed for BorrowedMut<'_> {}
impl Readable for Owned {}
impl Readable for Borrowed<'_> {}
impl Readable for BorrowedMut<'_> {}
impl Writable for Owned {}
impl Writable for BorrowedMut<'_> {}
