//! Making buffers, and trading them with opencl3.

use std::mem::ManuallyDrop;
use std::sync::Arc;

use opencl3::memory::{self as raw, ClMem};
use skc_types::Shared;

use super::span::Buffer;
use crate::memory::{Allocation, MemoryObject};
use crate::{Device, ErrorKind, Result};

impl<T: Shared> Buffer<T> {
    /// A buffer whose bytes are all 0.
    pub fn zeroed(device: &Device, len: usize) -> Result<Self> {
        Self::zeroed_bytes(device, len, len.saturating_mul(size_of::<T>()))
    }

    /// A buffer with a copy of `values`.
    pub fn from_slice(device: &Device, values: &[T]) -> Result<Self> {
        let is_written_whole = !values.is_empty() && !Self::ELEMENT.has_flexible_tail();
        let mut buffer = if is_written_whole {
            Self::allocate(device, values.len(), size_of_val(values))?
        } else {
            Self::zeroed(device, values.len())?
        };
        buffer.write(0, values)?;
        Ok(buffer)
    }

    /// Takes over a buffer that was made in the device's context. If `T` ends in a flexible array,
    /// the buffer holds one `T` and its items.
    ///
    /// # Safety
    ///
    /// Every byte, other than `T`'s padding, is written before this crate reads it: by the host,
    /// or by a command on the device's queue. No other handle changes the memory while this crate
    /// uses it. skc cannot check either, so safe code cannot call this:
    ///
    /// ```compile_fail,E0133
    /// # use skc_kernels::{Buffer, Device, opencl3};
    /// fn adopt(device: &Device, unwritten: opencl3::memory::Buffer<u8>) -> Buffer<u8> {
    ///     Buffer::from_raw(device, unwritten).unwrap()
    /// }
    /// ```
    ///
    /// # Errors
    ///
    /// If it is no whole number of elements, or its memory is not aligned for `T`.
    pub unsafe fn from_raw(device: &Device, raw: raw::Buffer<T>) -> Result<Self> {
        const OPERATION: &str = "use a buffer";
        device.check_context(OPERATION, raw.context())?;
        let allocation = Allocation::adopt(device, &raw).map_err(device.failed(OPERATION))?;
        let (size, element) = (allocation.size, Self::ELEMENT);
        let len = if element.has_flexible_tail() { 1 } else { size / element.size() };
        if size < element.size() || (!element.has_flexible_tail() && size % element.size() != 0) {
            let reason = format_args!(
                "its {size} bytes are no whole number of {}-byte elements",
                element.size()
            );
            return Err(device.refused(ErrorKind::WrongType, OPERATION, reason));
        }
        if allocation.align < element.align() {
            let (has, needs) = (allocation.align, element.align());
            let reason = format_args!(
                "its memory is aligned to {has} bytes and its elements need {needs}; let skc allocate it"
            );
            return Err(device.refused(ErrorKind::Misaligned, OPERATION, reason));
        }
        Ok(Self::over(Arc::new(allocation), device, 0..size, len))
    }

    /// The buffer underneath. That of an empty buffer has one element.
    pub fn raw(&self) -> &raw::Buffer<T> {
        &self.raw
    }

    /// Gives the buffer underneath back. The device's queue has every command that it still awaits.
    pub fn into_raw(self) -> raw::Buffer<T> {
        _ = self.command(|_| Ok(()));
        // SAFETY: the allocation keeps the object alive meanwhile.
        let own = unsafe { MemoryObject::retaining(self.raw.get(), self.device.info().driver) };
        raw::Buffer::new(ManuallyDrop::new(own.expect("a live buffer can be retained")).get())
    }

    pub(super) fn zeroed_bytes(device: &Device, len: usize, size: usize) -> Result<Self> {
        let buffer = Self::allocate(device, len, size)?;
        buffer.command(|memory| memory.zero(buffer.allocation.size))?;
        Ok(buffer)
    }

    /// The contents are undefined, so the caller must write them all.
    fn allocate(device: &Device, len: usize, size: usize) -> Result<Self> {
        let element = Self::ELEMENT;
        let allocation = Allocation::new(device, size.max(element.size()), element.align())?;
        Ok(Self::over(Arc::new(allocation), device, 0..size, len))
    }
}
