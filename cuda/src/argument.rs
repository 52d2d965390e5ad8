//! cudarc's slices and views as kernels' arguments.

use std::ffi::c_void;
use std::{mem, ptr};

use cudarc::driver::sys::CUdeviceptr;
use cudarc::driver::{
    CudaContext, CudaSlice, CudaStream, CudaView, CudaViewMut, DevicePtr, DevicePtrMut,
    DeviceSlice, SyncOnDrop,
};
use skc_core::{Api, BufferMutOn, BufferOn, CudaApi, DeviceAddress};

/// The [`Api`] of this crate. It makes a `CudaSlice`, a `CudaView` or a `CudaViewMut` fit a kernel's
/// buffer parameter, and it is always inferred.
#[derive(Debug)]
pub enum Cuda {}

impl Api for Cuda {
    type Handle = Loan;
}

#[diagnostic::do_not_recommend]
impl CudaApi for Cuda {}

/// The address of the first element of a slice or a view, for a field of a shared type.
///
/// A launch cannot see the slice behind an address. So it is for you to keep the slice alive until
/// the kernels that follow the address have run, and to order them against its uses on other streams.
pub fn address_of<T>(slice: &impl DevicePtr<T>) -> DeviceAddress<T> {
    let (address, guard) = slice.device_ptr(slice.stream());
    // Nothing has read the slice, and recording a read would hide one on another stream.
    mem::forget(guard);
    DeviceAddress::from_raw(address)
}

/// A slice or a view that a call borrows, without its type.
#[derive(Clone, Copy)]
pub struct Loan {
    slice: *mut (),
    context: *const CudaContext,
    /// What the kernel expects the address to be a multiple of.
    pub(crate) align: CUdeviceptr,
    /// Calls `device_ptr` or `device_ptr_mut` on the slice as the type that it has.
    enter: unsafe fn(*mut (), &CudaStream) -> (CUdeviceptr, SyncOnDrop<'_>),
}

impl Loan {
    /// # Safety
    ///
    /// The call that holds this loan is alive for `'a`.
    pub(crate) unsafe fn context<'a>(self) -> &'a CudaContext {
        // SAFETY: the call borrows the slice, which keeps its context alive.
        unsafe { &*self.context }
    }

    /// Makes a stream wait for the slice's earlier uses, and gives its address. The guard records
    /// this use when it is dropped.
    ///
    /// # Safety
    ///
    /// The call that holds this loan outlives the guard, and the loan is entered only once.
    pub(crate) unsafe fn enter(self, stream: &CudaStream) -> (CUdeviceptr, SyncOnDrop<'_>) {
        // SAFETY: the function was chosen for this slice, which the call borrows as that needs.
        unsafe { (self.enter)(self.slice, stream) }
    }
}

/// # Safety
///
/// `slice` points to an `S`, but for its lifetime, which is borrowed for as long as the guard lives.
unsafe fn read<S: DevicePtr<T> + 'static, T>(
    slice: *mut (),
    stream: &CudaStream,
) -> (CUdeviceptr, SyncOnDrop<'_>) {
    // SAFETY: the caller vouches for the slice.
    unsafe { &*slice.cast::<S>() }.device_ptr(stream)
}

/// # Safety
///
/// As for [`read`], and the borrow is mutable.
unsafe fn write<S: DevicePtrMut<T> + 'static, T>(
    slice: *mut (),
    stream: &CudaStream,
) -> (CUdeviceptr, SyncOnDrop<'_>) {
    // SAFETY: the caller vouches for the slice.
    unsafe { &mut *slice.cast::<S>() }.device_ptr_mut(stream)
}

/// Lets kernels take a type as a buffer of its elements, and as one of any elements. After the type
/// comes the same with `'static` for its lifetime.
macro_rules! buffers {
    ($($access:ident $slice:ty as $erased:ty;)*) => {$(
        buffers!(@$access $slice, $erased, [T], align_of::<T>());
        buffers!(@$access $slice, $erased, c_void, 1);
    )*};
    (@read $slice:ty, $erased:ty, $contents:ty, $align:expr) => {
        #[diagnostic::do_not_recommend]
        // SAFETY: it is a slice of `T`s in device memory, and the loan only reads `self`.
        unsafe impl<T: 'static> BufferOn<Cuda, $contents> for $slice {
            #[inline]
            fn lend(&self) -> Loan {
                let context = ptr::from_ref(&**DeviceSlice::stream(self).context());
                Loan { slice: ptr::from_ref(self).cast_mut().cast(), context, align: $align as CUdeviceptr, enter: read::<$erased, T> }
            }
        }
    };
    (@write $slice:ty, $erased:ty, $contents:ty, $align:expr) => {
        #[diagnostic::do_not_recommend]
        // SAFETY: it is a slice of `T`s in device memory, which a mutable borrow of it may write.
        unsafe impl<T: 'static> BufferMutOn<Cuda, $contents> for $slice {
            #[inline]
            fn lend_mut(&mut self) -> Loan {
                let context = ptr::from_ref(&**DeviceSlice::stream(self).context());
                Loan { slice: ptr::from_mut(self).cast(), context, align: $align as CUdeviceptr, enter: write::<$erased, T> }
            }
        }
    };
}

buffers! {
    read CudaSlice<T> as CudaSlice<T>;
    read CudaView<'_, T> as CudaView<'static, T>;
    read CudaViewMut<'_, T> as CudaViewMut<'static, T>;
    write CudaSlice<T> as CudaSlice<T>;
    write CudaViewMut<'_, T> as CudaViewMut<'static, T>;
}
