//! Host memory that a device can reach without a copy in between.

use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::{fmt, slice};

use skc_types::Shared;

use crate::memory::Region;
use crate::{Device, Result};

/// A slice in pinned host memory. [`Buffer::write`] and [`Buffer::read_into`] move it at the full
/// rate of a discrete GPU's link, with no work for the host's cores. [`Buffer::start_write`] and
/// [`Buffer::start_read`] do so without blocking.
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
/// [`Buffer::start_read`]: crate::Buffer::start_read
/// [`Buffer::start_write`]: crate::Buffer::start_write
/// [`Buffer::write`]: crate::Buffer::write
/// [`Buffer::read_into`]: crate::Buffer::read_into
pub struct Pinned<T> {
    /// Invariant: `len` valid elements start here, inside the region, unless a `Transfer` owns this.
    start: NonNull<T>,
    len: usize,
    _region: Region,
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
            fill(start, value, len);
            start
        };
        Ok(Self { start, len, _region: region })
    }

    /// The first element, without claiming that any is valid.
    pub(super) fn start(&self) -> *const T {
        self.start.as_ptr()
    }
}

/// Copies blocks that double in size, which is quick even without optimisation.
///
/// # Safety
///
/// There is room for `len` elements at `start`.
unsafe fn fill<T: Copy>(start: NonNull<T>, value: T, len: usize) {
    let mut filled = len.min(1);
    // SAFETY: each copy is from the elements so far to those right after them, within `len`.
    unsafe {
        start.copy_from_nonoverlapping(NonNull::from_ref(&value), filled);
        while filled < len {
            let more = filled.min(len - filled);
            start.add(filled).copy_from_nonoverlapping(start, more);
            filled += more;
        }
    }
}

impl<T> Deref for Pinned<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        // SAFETY: by the invariant. A transfer either blocks or owns `self`.
        unsafe { slice::from_raw_parts(self.start.as_ptr(), self.len) }
    }
}

impl<T> DerefMut for Pinned<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as for `deref`, and `self` is borrowed exclusively.
        unsafe { slice::from_raw_parts_mut(self.start.as_ptr(), self.len) }
    }
}

impl<T: fmt::Debug> fmt::Debug for Pinned<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
