//! Validates elements that came from a device, and says which one is wrong.

use std::ops::Range;

use skc_types::__private::Type;
use skc_verify::__private::{Invalid, Validator};

use super::parallel;
use crate::{Device, Error, Result};

/// The elements of one read.
pub(crate) struct Elements<'a> {
    pub(super) device: &'a Device,
    pub(super) ty: &'static Type,
    /// The index of the first in its buffer.
    first: usize,
    /// Absent if the type takes any bits.
    validator: Option<Validator>,
}

impl<'a> Elements<'a> {
    pub(crate) fn new(device: &'a Device, ty: &'static Type, first: usize) -> Self {
        Self { device, ty, first, validator: ty.needs_validation().then(|| Validator::new(ty)) }
    }

    /// Checks a part of the read, given as offsets from its start, of which `copy` holds the bytes.
    ///
    /// # Safety
    ///
    /// The part starts at an element, and a transfer or a mapping has put it at `copy`.
    pub(super) unsafe fn check_part(&self, part: Range<usize>, copy: *const u8) -> Result<()> {
        let Some(validator) = &self.validator else { return Ok(()) };
        let size = self.ty.size();
        // SAFETY: these are whole elements, but for any padding at the very end.
        let verdict = unsafe { validator.check(copy, part.len().div_ceil(size)) };
        verdict.map_err(|invalid| self.error(part.start / size, invalid))
    }

    /// Checks them all, on several threads if they are many.
    ///
    /// # Safety
    ///
    /// A transfer or a mapping has put `count` elements at `start`.
    pub(crate) unsafe fn check(&self, start: *const u8, count: usize) -> Result<()> {
        let Some(validator) = &self.validator else { return Ok(()) };
        let threads = parallel::threads(count * self.ty.size());
        // SAFETY: the caller vouches for the elements.
        unsafe { validator.check_on(threads, start, count) }
            .map_err(|invalid| self.error(0, invalid))
    }

    /// `skipped` elements of the read come before those that were checked.
    fn error(&self, skipped: usize, Invalid { index, field, ty, value }: Invalid) -> Error {
        let (device, element) = (self.device.info().name().into(), self.first + skipped + index);
        Error::InvalidValue { device, element, field, ty, value }
    }
}
