//! Typed memory on a device.

mod memory;
mod parallel;
mod pinned;
mod staging;
mod tail;
mod transfer;
mod validate;

use std::ops::{Bound, Range, RangeBounds};
use std::{fmt, ptr};

use opencl3::memory::{self as raw, ClMem};
use skc_types::__private::{Handle, Object, Type};
use skc_types::{AnyBuffer, AnyBufferMut, DeviceBuffer, DeviceBufferMut, Shared};

pub(crate) use pinned::HostMemory;
pub use pinned::Pinned;

use self::memory::Memory;
use crate::{Device, Result};

/// An array of `T` in a device's memory. Its length is fixed, and may be 0.
///
/// Reads and writes return when they are done. `fill` and `copy_from` are queued, as launches are.
///
/// ```
/// use skc_kernels::{Buffer, Device};
///
/// let mut buffer = Buffer::<u32>::zeroed(&Device::from_env()?, 6)?;
/// buffer.write(1, &[7, 8])?;
/// buffer.fill(4.., 9)?;
/// assert_eq!(buffer.to_vec()?, [0, 7, 8, 0, 9, 9]);
/// # Ok::<(), skc_kernels::Error>(())
/// ```
pub struct Buffer<T> {
    /// It has room for `len` elements, and at least one.
    raw: raw::Buffer<T>,
    len: usize,
    /// The bytes in use, which include any flexible array after the only element.
    size: usize,
    device: Device,
}

impl<T: Shared> Buffer<T> {
    /// Naming this also makes rustc check a generic `T`'s layout.
    const ELEMENT: &'static Type = {
        assert!(size_of::<T>() > 0, "a buffer's elements must have bytes");
        &T::TYPE
    };

    /// A buffer whose bytes are all 0.
    pub fn zeroed(device: &Device, len: usize) -> Result<Self> {
        let buffer = Self::allocate(device, len, len.saturating_mul(size_of::<T>()))?;
        buffer.memory().zero(len.max(1) * size_of::<T>())?;
        Ok(buffer)
    }

    /// A buffer with a copy of `values`.
    pub fn from_slice(device: &Device, values: &[T]) -> Result<Self> {
        if values.is_empty() || Self::ELEMENT.has_flexible_tail() {
            let mut buffer = Self::zeroed(device, values.len())?;
            return buffer.write(0, values).map(|()| buffer);
        }
        let mut buffer = Self::allocate(device, values.len(), size_of_val(values))?;
        buffer.write(0, values).map(|()| buffer)
    }

    /// Takes over a buffer that was made in the device's context.
    ///
    /// Write all of it, from the host or from a kernel, before reading it.
    pub fn from_raw(device: &Device, raw: raw::Buffer<T>) -> Result<Self> {
        const OPERATION: &str = "use a buffer";
        device.check_context(OPERATION, raw.context())?;
        let (size, element) = (raw.size().map_err(device.failed(OPERATION))?, Self::ELEMENT.size());
        if size % element != 0 {
            let reason =
                format_args!("its {size} bytes are no whole number of {element}-byte elements");
            return Err(device.refused(OPERATION, reason));
        }
        Ok(Self { raw, len: size / element, size, device: device.clone() })
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Overwrites the elements from `start` on with `values`.
    pub fn write(&mut self, start: usize, values: &[T]) -> Result<()> {
        let bytes = self.bytes("write to a buffer", start..start.saturating_add(values.len()))?;
        // SAFETY: `values` has at least `bytes.len()` bytes.
        unsafe { self.memory().upload(bytes, values.as_ptr().cast()) }
    }

    /// Copies every element to the host.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidValue`](crate::Error::InvalidValue) if a `bool` or an enum holds no value of
    /// its type. The same goes for the other reads.
    pub fn to_vec(&self) -> Result<Vec<T>> {
        self.read(..)
    }

    /// Copies a range of elements to the host.
    pub fn read(&self, range: impl RangeBounds<usize>) -> Result<Vec<T>> {
        let range = self.resolve(range);
        let bytes = self.bytes("read a buffer", range.clone())?;
        self.memory().download_new(bytes, range)
    }

    /// Fills `values` with the elements from `start` on.
    ///
    /// After an error each of `values` is still valid, whether it was overwritten or not.
    pub fn read_into(&self, start: usize, values: &mut [T]) -> Result<()> {
        let bytes = self.bytes("read a buffer", start..start.saturating_add(values.len()))?;
        // SAFETY: `values` has room for these bytes, and `download` writes only whole, valid `T`s.
        unsafe { self.memory().download(bytes, values.as_mut_ptr().cast(), Self::ELEMENT, start) }
    }

    /// Sets a range of elements to `value`.
    pub fn fill(&mut self, range: impl RangeBounds<usize>, value: T) -> Result<()> {
        let bytes = self.bytes("fill a buffer", self.resolve(range))?;
        // SAFETY: the pattern is one `T`, and the range starts at a multiple of its size.
        unsafe { self.memory().fill(bytes, ptr::from_ref(&value).cast(), size_of::<T>()) }
    }

    /// Overwrites the elements from `start` on with a range of another buffer, on the device.
    pub fn copy_from(
        &mut self,
        start: usize,
        source: &Self,
        range: impl RangeBounds<usize>,
    ) -> Result<()> {
        const OPERATION: &str = "copy between buffers";
        if source.device.queue() != self.device.queue() {
            return Err(self
                .device
                .refused(OPERATION, "they belong to different `Device`s; go through the host"));
        }
        if Self::ELEMENT.has_flexible_tail() {
            let reason =
                "that would leave the flexible array behind; use `read_tail` and `with_tail`";
            return Err(self.device.refused(OPERATION, reason));
        }
        let range = source.resolve(range);
        let from = source.bytes(OPERATION, range.clone())?;
        let to = self.bytes(OPERATION, start..start.saturating_add(range.len()))?;
        self.memory().copy(to.start, source.memory(), from)
    }

    /// The buffer underneath. That of an empty buffer has one element.
    pub fn raw(&self) -> &raw::Buffer<T> {
        &self.raw
    }

    /// Gives the buffer underneath back.
    pub fn into_raw(self) -> raw::Buffer<T> {
        self.raw
    }

    /// The contents are undefined, so the caller must write them all.
    fn allocate(device: &Device, len: usize, size: usize) -> Result<Self> {
        let raw = raw::Buffer::new(memory::allocate(
            device,
            raw::CL_MEM_READ_WRITE,
            size.max(Self::ELEMENT.size()),
        )?);
        Ok(Self { raw, len, size, device: device.clone() })
    }

    fn memory(&self) -> Memory<'_> {
        Memory { device: &self.device, object: self.raw.get() }
    }

    fn resolve(&self, range: impl RangeBounds<usize>) -> Range<usize> {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        match range.end_bound() {
            Bound::Included(&end) => start..end.saturating_add(1),
            Bound::Excluded(&end) => start..end,
            Bound::Unbounded => start..self.len,
        }
    }

    /// The bytes of some elements, if the buffer has them.
    fn bytes(&self, operation: &str, range: Range<usize>) -> Result<Range<usize>> {
        if range.start > range.end || range.end > self.len {
            return Err(self.device.refused(
                operation,
                format_args!("the range {range:?} is outside its {} elements", self.len),
            ));
        }
        // A flexible array can start inside its struct's padding, which is then not the struct's.
        let overlap = tail::offset(Self::ELEMENT)
            .filter(|_| !range.is_empty())
            .map_or(0, |offset| size_of::<T>() - offset);
        Ok(range.start * size_of::<T>()..range.end * size_of::<T>() - overlap)
    }
}

// SAFETY: it holds `T`s, and is the only owner of its memory.
unsafe impl<T: Shared> DeviceBuffer<T> for Buffer<T> {}
// SAFETY: as above.
unsafe impl<T: Shared> DeviceBufferMut<T> for Buffer<T> {}
// SAFETY: as above.
unsafe impl<T: Shared> AnyBuffer for Buffer<T> {}
// SAFETY: as above.
unsafe impl<T: Shared> AnyBufferMut for Buffer<T> {}

// SAFETY: it keeps the object alive.
unsafe impl<T: Shared> Object for Buffer<T> {
    #[inline]
    fn handle(&self) -> Handle {
        Handle { size: self.size, ..self.device.handle(self.raw.get()) }
    }
}

impl<T> fmt::Debug for Buffer<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Buffer").field("len", &self.len).field("device", &self.device).finish()
    }
}
