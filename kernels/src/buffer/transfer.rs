//! Chooses the route between host memory and a buffer, and validates what comes back.

use std::ops::Range;
use std::ptr;

use opencl3::memory::CL_MAP_READ;
use skc_types::__private::Type;
use skc_types::Shared;

use super::memory::{self, Memory};
use super::parallel::{self, Address};
use super::staging;
use super::validate::{Invalid, Validator};
use crate::{Error, Result};

/// Validation and the copy that follows it take this much at a time, which the cache holds.
const BLOCK: usize = 16 << 10;

/// Where a download goes.
pub(super) struct Target {
    start: *mut u8,
    validator: Validator,
    /// The index of the first element in its buffer.
    first: usize,
}

// SAFETY: threads write to separate parts of the memory, and descriptions are immutable.
unsafe impl Sync for Target {}

impl Memory<'_> {
    /// # Safety
    ///
    /// `source` has `bytes.len()` bytes.
    pub(super) unsafe fn upload(self, bytes: Range<usize>, source: *const u8) -> Result<()> {
        // SAFETY: both routes are done with `source` when they return.
        unsafe {
            match bytes.len() {
                0 => Ok(()),
                size if self.gains_from_staging(size, source) => {
                    staging::upload(self, bytes, source)
                }
                _ => self.write(bytes, source, None),
            }
        }
    }

    /// Overwrites an element only with a valid one.
    ///
    /// # Safety
    ///
    /// `start` has room for `bytes.len()` bytes, which are whole `element`s but for any padding at
    /// the very end, and nothing else uses them.
    pub(super) unsafe fn download(
        self,
        bytes: Range<usize>,
        start: *mut u8,
        element: &'static Type,
        first: usize,
    ) -> Result<()> {
        let target = || Target { start, validator: Validator::new(element), first };
        let can_stage = self.device.host_memory().stages && element.size() <= staging::CHUNK;
        // SAFETY: each route is done with `start` when it returns, and only elements that accept
        // any bits take the direct one.
        unsafe {
            match (bytes.len(), element.needs_validation()) {
                (0, _) => Ok(()),
                (_, true) if can_stage => staging::download(self, bytes, &target()),
                (_, true) => self.download_mapped(bytes, &target()),
                (size, false) if can_stage && self.gains_from_staging(size, start) => {
                    staging::download(self, bytes, &target())
                }
                (_, false) => self.read(bytes, start, None),
            }
        }
    }

    /// `bytes` are those of the `elements`, but for any padding at the very end.
    pub(super) fn download_new<T: Shared>(
        self,
        bytes: Range<usize>,
        elements: Range<usize>,
    ) -> Result<Vec<T>> {
        let mut values = Vec::<T>::with_capacity(elements.len());
        assert_eq!(bytes.len().div_ceil(size_of::<T>()), elements.len());
        // SAFETY: the vector has room, and after a download that succeeds each element is valid.
        unsafe {
            self.download(bytes, values.as_mut_ptr().cast(), const { &T::TYPE }, elements.start)?;
            values.set_len(elements.len());
        }
        Ok(values)
    }

    fn gains_from_staging(self, size: usize, host: *const u8) -> bool {
        let host_memory = self.device.host_memory();
        host_memory.stages && parallel::threads(size) > 1 && !host_memory.is_pinned(host)
    }

    /// # Safety
    ///
    /// As for `download`.
    unsafe fn download_mapped(self, bytes: Range<usize>, target: &Target) -> Result<()> {
        let (mapped, size) =
            (Address(self.map(bytes.clone(), CL_MAP_READ)?), target.element_size());
        let delivered = parallel::split(
            parallel::threads(bytes.len()),
            bytes.len().div_ceil(size),
            &|_, elements| {
                let part = elements.start * size..bytes.len().min(elements.end * size);
                // SAFETY: the mapping has these bytes, and each thread has other elements.
                unsafe { target.deliver(self, mapped.at(part.start), part) }
            },
        );
        // SAFETY: this was its last use.
        let unmapped = unsafe { memory::unmap(self.device.raw_queue(), self.object, mapped.0) };
        delivered.and(unmapped.map(drop).map_err(self.device.failed("read a buffer")))
    }
}

impl Target {
    pub(super) fn element_size(&self) -> usize {
        self.validator.element.size()
    }

    /// Validates the elements at `source`, and copies them to a part of the target.
    ///
    /// # Safety
    ///
    /// `source` has `part.len()` bytes. `part` is inside the target and starts at an element, and no
    /// other thread has it.
    pub(super) unsafe fn deliver(
        &self,
        from: Memory,
        source: *const u8,
        part: Range<usize>,
    ) -> Result<()> {
        let size = self.validator.element.size();
        let block = if self.validator.element.needs_validation() {
            BLOCK.next_multiple_of(size)
        } else {
            part.len().max(1)
        };
        for done in (0..part.len()).step_by(block) {
            let len = block.min(part.len() - done);
            // SAFETY: this block is inside both `source` and `part`.
            unsafe {
                self.validator.check(source.add(done), len.div_ceil(size)).map_err(|invalid| {
                    let Invalid { index, field, ty, value } = invalid;
                    let element = self.first + (part.start + done) / size + index;
                    Error::InvalidValue {
                        device: from.device.info().name().into(),
                        element,
                        field,
                        ty,
                        value,
                    }
                })?;
                ptr::copy_nonoverlapping(source.add(done), self.start.add(part.start + done), len);
            }
        }
        Ok(())
    }
}
