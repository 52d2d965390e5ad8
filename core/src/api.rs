//! The device APIs as types, so that a call for one cannot be launched through another.
//!
//! A kernel that CUDA can run is generic over its API. That keeps a module of definitions free of
//! cudarc, and it lets skc-cuda implement the buffer traits for cudarc's own types.

use crate::argument::{Argument, Handle};

/// An API that launches kernels: [`OpenCl`], or `Cuda` of skc-cuda.
pub trait Api: 'static {
    /// What a call keeps of a buffer.
    #[doc(hidden)]
    type Handle: Copy;
}

/// The [`Api`] of skc-kernels.
#[derive(Debug)]
pub enum OpenCl {}

impl Api for OpenCl {
    type Handle = Handle;
}

/// The [`Api`] of a kernel in an `extern "CUDA"` block. Only `Cuda` of skc-cuda has this trait.
#[diagnostic::on_unimplemented(
    message = "this kernel is declared for CUDA alone, so `{Self}` cannot launch it",
    note = "to launch it through both APIs, declare it in `extern \"OpenCL + CUDA\"`"
)]
pub trait CudaApi: Api {}

/// What a kernel that CUDA can run takes for `&[T]` and `Constant<T>`.
///
/// On CUDA that is cudarc's `CudaSlice<T>` or a view of one, and on OpenCL it is a `Buffer<T>`.
/// `Contents` is `[T]`, or `c_void` if any elements will do.
///
/// # Safety
///
/// Only skc's crates implement it. The handle describes memory that holds `Contents`, and that
/// stays alive for as long as `self` is borrowed.
#[diagnostic::on_unimplemented(
    message = "this kernel parameter takes a buffer of `{Contents}`, not `{Self}`",
    note = "CUDA takes a `CudaSlice` or a view of one, and OpenCL takes a `Buffer`",
    note = "if this is an `Arc`, a `Box` or a reference that holds one, dereference it: `&*buffer`"
)]
pub unsafe trait BufferOn<A: Api, Contents: ?Sized> {
    #[doc(hidden)]
    fn lend(&self) -> A::Handle;
}

/// What a kernel that CUDA can run takes for `&mut [T]`.
///
/// # Safety
///
/// As for [`BufferOn`]. A mutable borrow of it allows a kernel to write the memory.
#[diagnostic::on_unimplemented(
    message = "this kernel parameter takes a buffer of `{Contents}` that it can write, not `{Self}`",
    note = "CUDA takes a `CudaSlice` or a `CudaViewMut`, and OpenCL takes a `Buffer`",
    note = "if this is a `Box`, a guard or a reference that holds one, dereference it: `&mut *buffer`"
)]
pub unsafe trait BufferMutOn<A: Api, Contents: ?Sized> {
    #[doc(hidden)]
    fn lend_mut(&mut self) -> A::Handle;
}

#[inline]
pub fn lend<A: Api, C: ?Sized>(buffer: Option<&dyn BufferOn<A, C>>) -> Argument<A::Handle> {
    buffer.map_or(Argument::Null, |buffer| Argument::Object(buffer.lend()))
}

#[inline]
pub fn lend_mut<A: Api, C: ?Sized>(
    buffer: Option<&mut dyn BufferMutOn<A, C>>,
) -> Argument<A::Handle> {
    buffer.map_or(Argument::Null, |buffer| Argument::Object(buffer.lend_mut()))
}
