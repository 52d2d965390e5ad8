//! Copies of shared types between the host and cudarc's slices.

mod routes;
mod slots;
mod staging;

use std::mem::MaybeUninit;
use std::slice;
use std::sync::Arc;

use cudarc::driver::{CudaSlice, CudaStream, DevicePtr, DevicePtrMut, DeviceSlice, result};
use skc_core::Shared;
use skc_verify::__private::mended;

use crate::Result;
use crate::error::{failed, refused};

const ZERO: &str = "zero a slice";
const UPLOAD: &str = "upload a slice";
const DOWNLOAD: &str = "download a slice";

/// Allocation and copies for any [`Shared`] type, as methods of cudarc's streams.
///
/// cudarc's own methods ask for its `DeviceRepr`, an unsafe trait whose downloads are not checked.
/// These need no such impl, and check each `bool` and enum that comes back. The slices are cudarc's
/// own, and their uses on several streams are ordered as cudarc orders them.
pub trait Transfers: sealed::Stream {
    /// A new slice of `len` elements whose bytes are all 0.
    fn zeroed<T: Shared>(&self, len: usize) -> Result<CudaSlice<T>>;

    /// A new slice with a copy of `values`.
    fn upload<T: Shared>(&self, values: &[T]) -> Result<CudaSlice<T>>;

    /// Copies `values` into a slice or a view of the same length.
    fn upload_into<T: Shared>(&self, values: &[T], slice: &mut impl DevicePtrMut<T>) -> Result<()>;

    /// Waits for the stream, and returns the elements of a slice or a view.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidValue`](crate::Error::InvalidValue) names the first `bool` or enum that holds no value of its type.
    fn download<T: Shared>(&self, slice: &impl DevicePtr<T>) -> Result<Vec<T>>;

    /// As [`download`](Self::download), into `values` of the same length.
    ///
    /// After an error each of `values` is still valid, but it may have been overwritten.
    fn download_into<T: Shared>(&self, slice: &impl DevicePtr<T>, values: &mut [T]) -> Result<()>;
}

mod sealed {
    pub trait Stream {}

    impl Stream for std::sync::Arc<cudarc::driver::CudaStream> {}
}

impl Transfers for Arc<CudaStream> {
    fn zeroed<T: Shared>(&self, len: usize) -> Result<CudaSlice<T>> {
        let mut slice = allocate::<T>(self, len)?;
        let size = slice.num_bytes();
        queue(ZERO, self, || {
            let (address, _recorder) = slice.device_ptr_mut(self);
            // SAFETY: the slice has that many bytes.
            unsafe { result::memset_d8_async(address, 0, size, self.cu_stream()) }
                .map_err(failed(ZERO))
        })?;
        Ok(slice)
    }

    fn upload<T: Shared>(&self, values: &[T]) -> Result<CudaSlice<T>> {
        let mut slice = allocate(self, values.len())?;
        self.upload_into(values, &mut slice).map(|()| slice)
    }

    fn upload_into<T: Shared>(&self, values: &[T], slice: &mut impl DevicePtrMut<T>) -> Result<()> {
        check(UPLOAD, self, slice, values.len())?;
        let values = mended(values).map_err(|error| refused(UPLOAD, error.to_string()))?;
        queue(UPLOAD, self, || {
            let (start, _recorder) = slice.device_ptr_mut(self);
            // SAFETY: the slice is as long as the values.
            unsafe { routes::upload(self, start, &values) }
        })
    }

    fn download<T: Shared>(&self, slice: &impl DevicePtr<T>) -> Result<Vec<T>> {
        let (mut values, len) = (Vec::new(), slice.len());
        values.try_reserve_exact(len).map_err(|error| refused(DOWNLOAD, error.to_string()))?;
        download_to(self, slice, &mut values.spare_capacity_mut()[..len])?;
        // SAFETY: they are written, and they are valid.
        unsafe { values.set_len(len) };
        Ok(values)
    }

    fn download_into<T: Shared>(&self, slice: &impl DevicePtr<T>, values: &mut [T]) -> Result<()> {
        check(DOWNLOAD, self, slice, values.len())?;
        let Some(&first) = values.first() else { return Ok(()) };
        // SAFETY: a download that succeeds leaves valid elements, and so does the remedy for one
        // that does not.
        let room = unsafe { slice::from_raw_parts_mut(values.as_mut_ptr().cast(), values.len()) };
        download_to(self, slice, room).inspect_err(|_| room.fill(MaybeUninit::new(first)))
    }
}

/// The contents are undefined, so the caller must write them all.
fn allocate<T>(stream: &Arc<CudaStream>, len: usize) -> Result<CudaSlice<T>> {
    let Some(size) = len.checked_mul(size_of::<T>()) else {
        return Err(refused(format_args!("allocate {len} elements"), "their size overflows"));
    };
    let address = stream.context().bind_to_thread().and_then(|()| {
        // SAFETY: the context is current. A slice frees its memory in the matching way.
        unsafe {
            match stream.context().has_async_alloc() {
                true => result::malloc_async(stream.cu_stream(), size.max(1)),
                false => result::malloc_sync(size.max(1)),
            }
        }
    });
    let address = address.map_err(failed(format_args!("allocate {size} bytes")))?;
    // SAFETY: the memory has room for the elements, and nothing else owns it.
    Ok(unsafe { stream.upgrade_device_ptr(address, len) })
}

/// If it succeeds, `room` holds valid elements.
fn download_to<T: Shared>(
    stream: &CudaStream,
    slice: &impl DevicePtr<T>,
    room: &mut [MaybeUninit<T>],
) -> Result<()> {
    check(DOWNLOAD, stream, slice, room.len())?;
    queue(DOWNLOAD, stream, || {
        let (start, _recorder) = slice.device_ptr(stream);
        // SAFETY: the slice is as long as the room.
        unsafe { routes::download(stream, start, room) }
    })
}

fn check<T>(
    operation: &str,
    stream: &CudaStream,
    slice: &impl DeviceSlice<T>,
    len: usize,
) -> Result<()> {
    let reason = if slice.stream().context() != stream.context() {
        "it belongs to another context than the stream".into()
    } else if slice.len() != len {
        format!(
            "it has {} elements and the host's values have {len}; slice the longer one",
            slice.len()
        )
    } else {
        return Ok(());
    };
    Err(refused(operation, reason))
}

/// Runs commands in the stream's context, and reports any error that cudarc kept there meanwhile.
fn queue(
    operation: &str,
    stream: &CudaStream,
    commands: impl FnOnce() -> Result<()>,
) -> Result<()> {
    stream.context().bind_to_thread().map_err(failed(operation))?;
    commands()?;
    stream.context().check_err().map_err(failed(operation))
}
