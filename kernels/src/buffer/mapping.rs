//! A buffer's elements in host memory, with no copy.

use std::ops::Range;
use std::sync::atomic::Ordering;
use std::{mem, ptr};

use opencl3::types::cl_mem_flags;
use skc_types::Shared;

use super::access::Readable;
use super::span::Buffer;
use crate::Result;
use crate::memory::{self, Elements};

/// Some valid, aligned elements of a buffer, which no command writes meanwhile.
pub(super) struct Mapping<'a, T: Shared, Access: Readable> {
    buffer: &'a Buffer<T, Access>,
    /// Null unless it is mapped.
    pub(super) start: *mut T,
}

impl<'a, T: Shared, Access: Readable> Mapping<'a, T, Access> {
    /// `None` if a copy has to do. The range is inside the buffer.
    pub(super) fn new(
        buffer: &'a Buffer<T, Access>,
        range: Range<usize>,
        access: cl_mem_flags,
    ) -> Result<Option<Self>> {
        // OpenCL forbids writing any part of a mapped object, so the borrow must hold all of it.
        let can_map = buffer.device.info().shares_host_memory()
            && !buffer.is_split
            && !T::TYPE.has_flexible_tail()
            && !range.is_empty();
        if !can_map || buffer.allocation.is_mapped.swap(true, Ordering::Acquire) {
            return Ok(None);
        }
        let mut mapping = Self { buffer, start: ptr::null_mut() };
        let bytes = buffer.bytes("map a buffer", range.clone())?;
        mapping.start = buffer.command(|memory| memory.map(bytes, access))?.cast();
        if !mapping.start.is_aligned() {
            return mapping.end().map(|()| None);
        }
        let elements = Elements::new(&buffer.device, const { &T::TYPE }, range.start);
        // SAFETY: the mapping has those elements.
        unsafe { elements.check(mapping.start.cast(), range.len()) }?;
        Ok(Some(mapping))
    }

    pub(super) fn end(mut self) -> Result<()> {
        self.unmap()
    }

    fn unmap(&mut self) -> Result<()> {
        let start = mem::take(&mut self.start);
        if start.is_null() {
            return Ok(());
        }
        self.buffer.command(|memory| {
            // SAFETY: `new` mapped it, and the loan is over.
            let status =
                unsafe { memory::unmap(memory.device.queue(), memory.object, start.cast()) };
            status.map_err(memory.device.failed("unmap a buffer"))
        })
    }
}

impl<T: Shared, Access: Readable> Drop for Mapping<'_, T, Access> {
    fn drop(&mut self) {
        _ = self.unmap();
        self.buffer.allocation.is_mapped.store(false, Ordering::Release);
    }
}
