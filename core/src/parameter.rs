//! The types that declare a kernel's parameters, and the traits of what callers pass for them.

use core::fmt;
use core::marker::PhantomData;
use core::ops::Deref;

use crate::argument::{Argument, Object};

/// What a kernel takes for `&[T]` and `Constant<T>`: a `Buffer<T>` of skc-kernels, or a part of one.
///
/// # Safety
///
/// Only skc's crates implement it. The memory holds `T`s, aligned as a device needs them.
///
/// ```compile_fail,E0200
/// struct Forged;
/// impl skc_core::DeviceBuffer<u8> for Forged {}
/// ```
#[diagnostic::on_unimplemented(
    message = "this kernel parameter takes a `Buffer<{T}>`, not `{Self}`",
    note = "if this is an `Arc`, a `Box` or a reference that holds one, dereference it: `&*buffer`",
    note = "if it is host data, `Buffer::from_slice` copies that to the device"
)]
pub unsafe trait DeviceBuffer<T>: Object {}

/// What a kernel takes for `&mut [T]`: a `Buffer<T>` of skc-kernels, or a mutable part of one.
///
/// # Safety
///
/// Only skc's crates implement it. A mutable borrow of it allows a kernel to write the memory.
#[diagnostic::on_unimplemented(
    message = "this kernel parameter takes a `Buffer<{T}>` that it can write, not `{Self}`",
    note = "if this is a `Box`, a guard or a reference that holds one, dereference it: `&mut *buffer`",
    note = "for a part of a buffer, use `slice_mut`",
    note = "if it is host data, `Buffer::from_slice` copies that to the device"
)]
pub unsafe trait DeviceBufferMut<T>: DeviceBuffer<T> {}

/// What a kernel takes for `&[c_void]` and `Constant<c_void>`: a buffer with any elements.
///
/// # Safety
///
/// Only skc's crates implement it. The object is a buffer.
#[diagnostic::on_unimplemented(message = "this kernel parameter takes a `Buffer`, not `{Self}`")]
pub unsafe trait AnyBuffer: Object {}

/// What a kernel takes for `&mut [c_void]`: a buffer with any elements, which it can write.
///
/// # Safety
///
/// As for [`DeviceBufferMut`].
#[diagnostic::on_unimplemented(
    message = "this kernel parameter takes a `Buffer` that it can write, not `{Self}`"
)]
pub unsafe trait AnyBufferMut: AnyBuffer {}

/// What a kernel takes for an [`image`] parameter: skc-kernels' `Image`.
///
/// # Safety
///
/// Only skc's crates implement it. The object is an image.
pub unsafe trait DeviceImage: Object {}

/// What a kernel takes for an [`image::Sampler`] parameter: skc-kernels' `Sampler`.
///
/// # Safety
///
/// Only skc's crates implement it. The object is a sampler.
pub unsafe trait DeviceSampler: Object {}

/// Declares a `constant T*` parameter. The caller passes `&Buffer<T>`.
#[derive(Debug)]
pub struct Constant<T>(PhantomData<T>);

/// Declares a `local T*` parameter. The caller passes `Local::new(len)`.
pub struct Local<T> {
    len: usize,
    element: PhantomData<T>,
}

impl<T> Local<T> {
    /// Asks for room for `len` elements in each work-group. For `c_void` they are bytes.
    ///
    /// A length of 0 gets room for one, since OpenCL refuses a size of 0.
    pub const fn new(len: usize) -> Self {
        Self { len, element: PhantomData }
    }
}

// Derives would ask the same of `T`, and `c_void` is not `Copy`.
impl<T> Copy for Local<T> {}

impl<T> Clone for Local<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> fmt::Debug for Local<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Local").field("len", &self.len).finish()
    }
}

#[inline]
pub fn optional_argument(buffer: Option<impl Deref<Target: Object>>) -> Argument {
    buffer.map_or(Argument::Null, |buffer| Argument::Object(buffer.handle()))
}

#[inline]
pub fn local_argument<T>(local: &Local<T>) -> Argument {
    Argument::Local(local.len)
}

/// Image and sampler parameters of kernels.
///
/// `&Image2d` declares `read_only image2d_t`, and `&mut Image2d` declares `write_only image2d_t`.
pub mod image {
    use crate::description::{ImageKind, ImageType};

    /// Behind `&`, declares a `sampler_t` parameter.
    #[derive(Debug)]
    pub enum Sampler {}

    macro_rules! images {
        ($($name:ident $c:literal)*) => {$(
            #[doc = concat!("Behind `&` or `&mut`, declares an `", $c, "` parameter.")]
            #[derive(Debug)]
            pub enum $name {}

            impl ImageType for $name {
                const KIND: ImageKind = ImageKind::$name;
            }
        )*};
    }

    images! {
        Image1d "image1d_t" Image1dArray "image1d_array_t" Image1dBuffer "image1d_buffer_t"
        Image2d "image2d_t" Image2dArray "image2d_array_t" Image3d "image3d_t"
    }
}
