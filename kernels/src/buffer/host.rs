//! Reading and writing a buffer from the host, and filling and copying on the device.

use std::ops::{Range, RangeBounds};
use std::{ptr, slice};

use opencl3::memory::CL_MAP_READ;
use skc_types::Shared;
use skc_verify::__private::{mend, mended};

use super::access::{Readable, Writable};
use super::mapping::Mapping;
use super::span::Buffer;
use crate::memory::{self, Elements};
use crate::{Device, Error, ErrorKind, Result};

/// Elements that must be validated before a user's slice gets them pass through this much at a time.
const DETOUR: usize = if cfg!(test) { 4 << 10 } else { 8 << 20 };

impl<T: Shared, Access: Readable> Buffer<T, Access> {
    /// Copies every element to the host.
    ///
    /// # Errors
    ///
    /// [`Error::InvalidValue`] if a `bool` or an enum holds no value of
    /// its type. The same goes for the other reads.
    pub fn to_vec(&self) -> Result<Vec<T>> {
        self.read(..)
    }

    /// Copies a range of elements to the host.
    pub fn read(&self, range: impl RangeBounds<usize>) -> Result<Vec<T>> {
        let range = self.resolve(range);
        self.download(self.bytes("read a buffer", range.clone())?, range)
    }

    /// Fills `values` with the elements from `start` on.
    ///
    /// After an error each of `values` is still valid, whether it was overwritten or not.
    pub fn read_into(&self, start: usize, values: &mut [T]) -> Result<()> {
        let range = start..start.saturating_add(values.len());
        let bytes = self.bytes("read a buffer", range.clone())?;
        let elements = Elements::new(&self.device, Self::ELEMENT, start);
        if elements.are_checked_on_the_way(bytes.len()) {
            // SAFETY: `values` has room for these bytes, and gets only valid elements.
            return self.command(|memory| unsafe {
                memory.download(bytes, values.as_mut_ptr().cast(), &elements)
            });
        }
        if let Some(mapping) = Mapping::new(self, range, CL_MAP_READ)? {
            // SAFETY: the mapping has as many valid elements, and `values` is borrowed apart from it.
            unsafe {
                memory::copy(mapping.start.cast(), values.as_mut_ptr().cast(), size_of_val(values))
            };
            return mapping.end();
        }
        let piece = DETOUR.div_ceil(size_of::<T>());
        for (first, values) in (start..).step_by(piece).zip(values.chunks_mut(piece)) {
            values.copy_from_slice(&self.read(first..first + values.len())?);
        }
        Ok(())
    }

    /// `bytes` are those of the `items`, but for any padding at the very end.
    pub(super) fn download<Item: Shared>(
        &self,
        bytes: Range<usize>,
        items: Range<usize>,
    ) -> Result<Vec<Item>> {
        assert_eq!(bytes.len().div_ceil(size_of::<Item>()), items.len());
        let (mut values, len) = (Vec::<Item>::new(), items.len());
        values.try_reserve_exact(len).map_err(|_| no_room(&self.device, "read a buffer", len))?;
        let elements = Elements::new(&self.device, const { &Item::TYPE }, items.start);
        // SAFETY: the vector has room, and after a download that succeeds each element is valid.
        unsafe {
            self.command(|memory| memory.download(bytes, values.as_mut_ptr().cast(), &elements))?;
            values.set_len(len);
        }
        Ok(values)
    }
}

impl<T: Shared, Access: Writable> Buffer<T, Access> {
    /// Overwrites the elements from `start` on with `values`.
    pub fn write(&mut self, start: usize, values: &[T]) -> Result<()> {
        let bytes = self.bytes("write to a buffer", start..start.saturating_add(values.len()))?;
        self.upload(bytes, values)
    }

    /// Sets a range of elements to `value`.
    pub fn fill(&mut self, range: impl RangeBounds<usize>, mut value: T) -> Result<()> {
        let bytes = self.bytes("fill a buffer", self.resolve(range))?;
        mend(slice::from_mut(&mut value));
        // SAFETY: the pattern is one `T`.
        self.command(|memory| unsafe {
            memory.fill(bytes, ptr::from_ref(&value).cast(), size_of::<T>())
        })
    }

    /// Overwrites the elements from `start` on with a range of another buffer, on the device.
    pub fn copy_from(
        &mut self,
        start: usize,
        source: &Buffer<T, impl Readable>,
        range: impl RangeBounds<usize>,
    ) -> Result<()> {
        const OPERATION: &str = "copy between buffers";
        if source.allocation.home != self.allocation.home {
            let reason = "they belong to different `Device`s; go through the host";
            return Err(self.device.refused(ErrorKind::WrongDevice, OPERATION, reason));
        }
        self.require_fixed_size(OPERATION)?;
        let range = source.resolve(range);
        let from = source.bytes(OPERATION, range.clone())?;
        let to = self.bytes(OPERATION, start..start.saturating_add(range.len()))?;
        self.command(|target| {
            source.command_on(
                &self.device,
                |source| target.copy(to.start, source.object, from),
                |()| None,
            )
        })
    }

    /// `bytes` are those of the `values`, but for any padding at the very end.
    pub(super) fn upload<Item: Shared>(
        &mut self,
        bytes: Range<usize>,
        values: &[Item],
    ) -> Result<()> {
        assert!(bytes.len() <= size_of_val(values));
        let values =
            mended(values).map_err(|_| no_room(&self.device, "write to a buffer", values.len()))?;
        // SAFETY: the values have that many bytes.
        self.command(|memory| unsafe { memory.upload(bytes, values.as_ptr().cast()) })
    }
}

fn no_room(device: &Device, operation: &str, len: usize) -> Error {
    let reason = format_args!("the host has no room for {len} elements; work on a part at a time");
    device.refused(ErrorKind::OutOfMemory, operation, reason)
}
