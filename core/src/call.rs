//! Kernel calls as inert values, so that a module of definitions needs no OpenCL library.

use core::ffi::c_void;
use core::fmt;
use core::marker::PhantomData;

use crate::description::{ImageKind, Kernel};

/// A kernel with its arguments, ready for `Program::launch`.
///
/// Each declaration in an `extern "OpenCL"` block becomes a function that returns one. It
/// borrows the buffers for `'a`.
#[must_use = "a call does nothing until it is passed to `Program::launch`"]
pub struct Call<'a, A> {
    #[doc(hidden)]
    pub kernel: &'static Kernel,
    #[doc(hidden)]
    pub arguments: A,
    borrows: PhantomData<&'a mut ()>,
}

impl<A> Call<'_, A> {
    #[doc(hidden)]
    #[inline]
    pub fn new(kernel: &'static Kernel, arguments: A) -> Self {
        Self { kernel, arguments, borrows: PhantomData }
    }
}

impl<A> fmt::Debug for Call<'_, A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Call").field(&self.kernel.item.name).finish()
    }
}

/// The arguments of a [`Call`].
pub trait Arguments {
    /// Hands over each argument, in the order of the kernel's parameters.
    #[doc(hidden)]
    fn for_each(&self, take: &mut dyn FnMut(Argument));
}

impl<F: Fn(&mut dyn FnMut(Argument))> Arguments for F {
    #[inline]
    fn for_each(&self, take: &mut dyn FnMut(Argument)) {
        self(take);
    }
}

#[doc(hidden)]
#[derive(Clone, Copy)]
pub enum Argument {
    /// The address of a value of the parameter's type, which lives as long as the call.
    Value(*const c_void),
    /// A number of elements.
    Local(usize),
    Object(Handle),
}

impl Argument {
    #[inline]
    pub fn value<T>(value: &T) -> Self {
        Self::Value(core::ptr::from_ref(value).cast())
    }

    #[inline]
    pub fn local<T>(local: &Local<T>) -> Self {
        Self::Local(local.len)
    }
}

/// A buffer, an image or a sampler.
#[doc(hidden)]
#[derive(Clone, Copy)]
pub struct Handle {
    /// The `cl_mem` or the `cl_sampler`.
    pub object: *mut c_void,
    /// The `cl_command_queue` that orders its use.
    pub queue: *mut c_void,
    /// A buffer's size in bytes.
    pub size: usize,
    pub image: Option<ImageKind>,
}

/// What a kernel takes for `&[T]`, `&mut [T]` and `Constant<T>`: skc-kernels' `Buffer<T>`.
#[diagnostic::on_unimplemented(
    message = "this kernel parameter takes a `Buffer<{T}>`, not `{Self}`",
    note = "`Buffer::from_slice` copies host data to the device"
)]
pub trait DeviceBuffer<T> {
    #[doc(hidden)]
    fn handle(&self) -> Handle;
}

/// What a kernel takes for an [`image`] parameter: skc-kernels' `Image`.
pub trait DeviceImage {
    #[doc(hidden)]
    fn handle(&self) -> Handle;
}

/// What a kernel takes for an [`image::Sampler`] parameter: skc-kernels' `Sampler`.
pub trait DeviceSampler {
    #[doc(hidden)]
    fn handle(&self) -> Handle;
}

/// Declares a `constant T*` parameter. The caller passes `&Buffer<T>`.
#[derive(Debug)]
pub struct Constant<T>(PhantomData<T>);

/// Declares a `local T*` parameter. The caller passes `Local::new(len)`.
#[derive(Clone, Copy, Debug)]
pub struct Local<T> {
    len: usize,
    element: PhantomData<T>,
}

impl<T> Local<T> {
    /// Asks for room for `len` elements in each work-group.
    pub const fn new(len: usize) -> Self {
        Self { len, element: PhantomData }
    }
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
