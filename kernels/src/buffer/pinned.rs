//! Host memory that a device can reach without a copy in between.

use std::ops::{Deref, DerefMut, Range};
use std::ptr::NonNull;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fmt, slice};

use opencl3::command_queue::CommandQueue;
use opencl3::memory::{self as raw, CL_MAP_READ, CL_MAP_WRITE, CL_MEM_ALLOC_HOST_PTR, ClMem};
use skc_types::Shared;

use super::memory::{self, Memory};
use crate::{Device, DeviceInfo, Result};

/// A slice in pinned host memory. [`Buffer::write`] and [`Buffer::read_into`] move it at the full
/// rate of a discrete GPU's link, with no work for the host's cores.
///
/// Pinning is slow and the memory cannot be swapped out, so make one and reuse it.
///
/// ```
/// use skc_kernels::{Buffer, Device, Pinned};
///
/// let device = Device::from_env()?;
/// let mut frame = Pinned::filled(&device, 1.5f32, 1024)?;
/// let buffer = Buffer::from_slice(&device, &frame)?;
/// buffer.read_into(0, &mut frame)?;
/// assert_eq!(frame[1023], 1.5);
/// # Ok::<(), skc_kernels::Error>(())
/// ```
///
/// [`Buffer::write`]: crate::Buffer::write
/// [`Buffer::read_into`]: crate::Buffer::read_into
pub struct Pinned<T> {
    /// Invariant: `len` valid elements start here, inside `region`.
    start: NonNull<T>,
    len: usize,
    region: Region,
    device: Device,
}

// SAFETY: it owns its elements, as a `Vec` does.
unsafe impl<T: Send> Send for Pinned<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Pinned<T> {}

impl<T: Shared> Pinned<T> {
    /// `len` copies of `value`.
    pub fn filled(device: &Device, value: T, len: usize) -> Result<Self> {
        // A driver need not align the memory as strictly as `T` is.
        let region = Region::new(
            device,
            len.saturating_mul(size_of::<T>()).saturating_add(align_of::<T>()),
        )?;
        // SAFETY: the region is not null, and has room for the alignment and then the elements.
        let start = unsafe {
            let start = NonNull::new_unchecked(region.start)
                .add(region.start.addr().wrapping_neg() % align_of::<T>())
                .cast::<T>();
            (0..len).for_each(|index| start.add(index).write(value));
            start
        };
        lock(&device.host_memory().pinned).push(region.addresses());
        Ok(Self { start, len, region, device: device.clone() })
    }
}

impl<T> Deref for Pinned<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: by the invariant. Transfers block, so none outlives its borrow of the slice.
        unsafe { slice::from_raw_parts(self.start.as_ptr(), self.len) }
    }
}

impl<T> DerefMut for Pinned<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `self` is borrowed exclusively.
        unsafe { slice::from_raw_parts_mut(self.start.as_ptr(), self.len) }
    }
}

impl<T> Drop for Pinned<T> {
    fn drop(&mut self) {
        lock(&self.device.host_memory().pinned).retain(|pinned| *pinned != self.region.addresses());
    }
}

impl<T: fmt::Debug> fmt::Debug for Pinned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

/// A buffer in host memory that stays mapped for its whole life, and that no command names.
pub(super) struct Region {
    pub(super) start: *mut u8,
    pub(super) size: usize,
    buffer: raw::Buffer<u8>,
    queue: Arc<CommandQueue>,
}

// SAFETY: it is the only owner of the mapped bytes.
unsafe impl Send for Region {}

impl Region {
    pub(super) fn new(device: &Device, size: usize) -> Result<Self> {
        let buffer = raw::Buffer::new(memory::allocate(device, CL_MEM_ALLOC_HOST_PTR, size)?);
        let start =
            Memory { device, object: buffer.get() }.map(0..size, CL_MAP_READ | CL_MAP_WRITE)?;
        Ok(Self { start, size, buffer, queue: device.shared_queue() })
    }

    fn addresses(&self) -> Range<usize> {
        self.start.addr()..self.start.addr() + self.size
    }
}

impl Drop for Region {
    fn drop(&mut self) {
        // SAFETY: `new` mapped it, and its owner is gone.
        _ = unsafe { memory::unmap(&self.queue, self.buffer.get(), self.start) }
            .and_then(|event| event.wait());
    }
}

/// A device's pinned memory.
pub(crate) struct HostMemory {
    /// Whether ordinary memory reaches the device sooner by way of pinned memory.
    pub(super) stages: bool,
    /// The addresses of each live [`Pinned`].
    pinned: Mutex<Vec<Range<usize>>>,
    /// Grown on demand, and then kept.
    pub(super) staging: Mutex<Option<Region>>,
}

impl HostMemory {
    pub(crate) fn new(info: &DeviceInfo) -> Self {
        Self { stages: info.is_discrete, pinned: Mutex::default(), staging: Mutex::default() }
    }

    pub(super) fn is_pinned(&self, address: *const u8) -> bool {
        lock(&self.pinned).iter().any(|pinned| pinned.contains(&address.addr()))
    }
}

/// No panic can leave these values half-changed.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
