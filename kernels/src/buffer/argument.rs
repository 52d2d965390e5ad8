//! Buffers as kernels' arguments.

use std::ffi::c_void;
use std::marker::PhantomData;
use std::sync::Arc;

use skc_types::__private::{Handle, Object};
use skc_types::{
    AnyBuffer, AnyBufferMut, BufferMutOn, BufferOn, DeviceBuffer, DeviceBufferMut, OpenCl, Shared,
};

use super::access::{Readable, Writable};
use super::span::{Buffer, Slice};

// SAFETY: a buffer's handle names its allocation, which it keeps alive.
unsafe impl<T: Shared, Access: Readable> Object for Buffer<T, Access> {
    #[inline]
    fn handle(&self) -> Handle {
        Handle { owner: Arc::as_ptr(&self.allocation).cast(), start: self.start, size: self.size }
    }
}

// SAFETY: every way to make a buffer checks that it holds aligned `T`s.
unsafe impl<T: Shared, Access: Readable> DeviceBuffer<T> for Buffer<T, Access> {}
// SAFETY: it is a buffer.
unsafe impl<T: Shared, Access: Readable> AnyBuffer for Buffer<T, Access> {}
// SAFETY: nothing else can reach the bytes of a writable buffer.
unsafe impl<T: Shared, Access: Writable> DeviceBufferMut<T> for Buffer<T, Access> {}
// SAFETY: as above.
unsafe impl<T: Shared, Access: Writable> AnyBufferMut for Buffer<T, Access> {}

/// One of two arguments that are the same memory. See [`Buffer::in_place`].
#[derive(Debug)]
pub struct InPlace<'a, T>(Slice<'a, T>, PhantomData<&'a mut ()>);

impl<T: Shared, Access: Writable> Buffer<T, Access> {
    /// Lends the buffer twice, so that one call can take it as its output and as its input.
    ///
    /// ```text
    /// let (mut out, input) = values.in_place();
    /// unsafe { program.launch(len, m::scale(&mut out, &input, 2.0)) }?;
    /// ```
    ///
    /// The kernel must be right when the two pointers are equal, so they are not `restrict`.
    pub fn in_place(&mut self) -> (InPlace<'_, T>, InPlace<'_, T>) {
        let whole: Slice<T> = self.lend(self.all_bytes(), self.len);
        (InPlace(whole.clone(), PhantomData), InPlace(whole, PhantomData))
    }
}

// SAFETY: it is its slice.
unsafe impl<T: Shared> Object for InPlace<'_, T> {
    fn handle(&self) -> Handle {
        self.0.handle()
    }
}

// SAFETY: it is its slice.
unsafe impl<T: Shared> DeviceBuffer<T> for InPlace<'_, T> {}
// SAFETY: as above.
unsafe impl<T: Shared> AnyBuffer for InPlace<'_, T> {}
// SAFETY: the buffer is borrowed mutably, and only kernels can use either half of the loan.
unsafe impl<T: Shared> DeviceBufferMut<T> for InPlace<'_, T> {}
// SAFETY: as above.
unsafe impl<T: Shared> AnyBufferMut for InPlace<'_, T> {}

/// Lets a kernel that is declared for both APIs take what one for OpenCL alone takes.
macro_rules! for_both_apis {
    ($($access:ident::$lend:ident($($mutable:tt)?) for [$($bounds:tt)*] $buffer:ty;)*) => {$(
        for_both_apis!(@ $access<[T]>::$lend($($mutable)?) for [$($bounds)*] $buffer);
        for_both_apis!(@ $access<c_void>::$lend($($mutable)?) for [$($bounds)*] $buffer);
    )*};
    (@ $access:ident<$contents:ty>::$lend:ident($($mutable:tt)?) for [$($bounds:tt)*] $buffer:ty) => {
        #[diagnostic::do_not_recommend]
        // SAFETY: it has the traits above, which promise the same.
        unsafe impl<T: Shared, $($bounds)*> $access<OpenCl, $contents> for $buffer {
            #[inline]
            fn $lend(&$($mutable)? self) -> Handle {
                self.handle()
            }
        }
    };
}

for_both_apis! {
    BufferOn::lend() for [Access: Readable] Buffer<T, Access>;
    BufferOn::lend() for [] InPlace<'_, T>;
    BufferMutOn::lend_mut(mut) for [Access: Writable] Buffer<T, Access>;
    BufferMutOn::lend_mut(mut) for [] InPlace<'_, T>;
}
