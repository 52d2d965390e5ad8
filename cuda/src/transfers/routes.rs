//! Chooses between the driver's own copy and staging, and validates what comes down.

use std::mem::MaybeUninit;
use std::ops::Range;

use cudarc::driver::sys::CUdeviceptr;
use cudarc::driver::{CudaStream, result};
use skc_core::Shared;
use skc_verify::__private::staging::{self, LEAST_VALIDATED, SLOT};
use skc_verify::__private::{Invalid, Validator, parallel};

use super::slots::{self, Slots};
use super::staging::Parts;
use super::{DOWNLOAD, UPLOAD};
use crate::error::{Status, failed};
use crate::{Error, Result};

/// Below this the driver's own copy is as quick, and pins nothing.
const LEAST_STAGED: usize = 16 << 20;

/// # Safety
///
/// The device has room for the values at `start`, and the stream's context is current.
pub(super) unsafe fn upload<T>(
    stream: &CudaStream,
    start: CUdeviceptr,
    values: &[T],
) -> Result<()> {
    let (size, is_pinned) = (size_of_val(values), slots::owner(values.as_ptr()).is_some());
    if size >= LEAST_STAGED
        && !is_pinned
        && let Some(slots) = Slots::take(stream.context(), staging::threads(size))
    {
        let parts = Parts { stream, operation: UPLOAD, start, size };
        // SAFETY: the values have that size.
        return parts.through(slots, |staging| unsafe { staging.upload(values.as_ptr().cast()) });
    }
    // SAFETY: the driver has read ordinary memory by the time that this returns, and the stream is
    // awaited for pinned memory, which it reads later.
    unsafe { result::memcpy_htod_async(start, values, stream.cu_stream()) }
        .and_then(|()| if is_pinned { finish(stream) } else { Ok(()) })
        .map_err(failed(UPLOAD))
}

/// If it succeeds, `room` holds valid elements.
///
/// # Safety
///
/// The device has enough elements at `start` to fill the room, and the stream's context is current.
pub(super) unsafe fn download<T: Shared>(
    stream: &CudaStream,
    start: CUdeviceptr,
    room: &mut [MaybeUninit<T>],
) -> Result<()> {
    let (size, element_size) = (size_of_val(room), size_of::<T>());
    let validator = T::TYPE.needs_validation().then(|| Validator::new(const { &T::TYPE }));
    // The driver's own copy leaves the bytes outside the cache, where they are slow to validate.
    let staging_pays = size >= if validator.is_some() { LEAST_VALIDATED } else { LEAST_STAGED };
    if staging_pays
        && element_size <= SLOT
        && slots::owner(room.as_ptr()).is_none()
        && let Some(slots) = Slots::take(stream.context(), staging::threads(size))
    {
        let check_part = |part: Range<usize>, slot| {
            let Some(validator) = &validator else { return Ok(()) };
            // SAFETY: the part is whole elements, which have arrived in the slot.
            unsafe { validator.check(slot, part.len() / element_size) }
                .map_err(|invalid| invalid_value(part.start / element_size, invalid))
        };
        // SAFETY: the room has that size, and an element fits in a slot.
        return Parts { stream, operation: DOWNLOAD, start, size }.through(
            slots,
            |staging| unsafe {
                staging.download(room.as_mut_ptr().cast(), element_size, check_part)
            },
        );
    }
    // SAFETY: the stream is awaited while `room` is still borrowed.
    unsafe { result::memcpy_dtoh_async(room, start, stream.cu_stream()) }
        .and_then(|()| finish(stream))
        .map_err(failed(DOWNLOAD))?;
    let Some(validator) = validator else { return Ok(()) };
    // SAFETY: the driver has written all the bytes of these elements.
    unsafe { validator.check_on(parallel::threads(size), room.as_ptr().cast(), room.len()) }
        .map_err(|invalid| invalid_value(0, invalid))
}

/// `skipped` elements of the slice come before those that were checked.
fn invalid_value(skipped: usize, Invalid { index, field, ty, value }: Invalid) -> Error {
    Error::InvalidValue { element: skipped + index, field, ty, value }
}

/// cudarc's own method would return any error that it has kept, and not wait.
fn finish(stream: &CudaStream) -> Status {
    // SAFETY: the stream is alive.
    unsafe { result::stream::synchronize(stream.cu_stream()) }
}
