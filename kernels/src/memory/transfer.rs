//! Chooses the route of a transfer that blocks.

use std::ops::Range;

use skc_verify::__private::staging::LEAST_VALIDATED;

use super::commands::{Host, Memory};
use super::elements::Elements;
use super::region::Region;
use super::staging;
use crate::Result;

/// A validated read arrives in pieces of about this size, each checked while the next is copied.
const PIECE: usize = if cfg!(test) { 3 << 10 } else { 4 << 20 };

const LEAST_STAGED_TO_VALIDATE: usize = if cfg!(test) { 1 << 9 } else { LEAST_VALIDATED };

impl Elements<'_> {
    /// Whether a download of this size never gives its target an invalid element.
    pub(crate) fn are_checked_on_the_way(&self, size: usize) -> bool {
        !self.ty.needs_validation() || self.can_be_staged(size)
    }

    fn can_be_staged(&self, size: usize) -> bool {
        // Validation needs a copy apart from the user's slice, and the device can write to a slot.
        let is_spared_a_copy = self.ty.needs_validation()
            && self.device.info().is_discrete
            && size >= LEAST_STAGED_TO_VALIDATE;
        (is_spared_a_copy || staging::pays(self.device, size)) && staging::can_hold(self)
    }
}

impl Memory<'_> {
    /// # Safety
    ///
    /// `source` has `bytes.len()` bytes.
    pub(crate) unsafe fn upload(self, bytes: Range<usize>, source: *const u8) -> Result<()> {
        // SAFETY: both routes are done with `source` when they return.
        unsafe {
            match bytes.len() {
                0 => Ok(()),
                size if staging::pays(self.device, size) && !Region::any_holds(source) => {
                    staging::upload(self, bytes, source)
                }
                _ => self.transfer(bytes, Host::Source(source)),
            }
        }
    }

    /// After an error the target may hold invalid elements, unless they are
    /// [checked on the way](Elements::are_checked_on_the_way).
    ///
    /// # Safety
    ///
    /// `target` has room for `bytes.len()` bytes, and nothing else uses them. They are whole
    /// elements, but for any padding at the very end.
    pub(crate) unsafe fn download(
        self,
        bytes: Range<usize>,
        target: *mut u8,
        elements: &Elements,
    ) -> Result<()> {
        let (size, is_validated) = (bytes.len(), elements.ty.needs_validation());
        // Pinned memory needs no staging, but validating it gains from the threads.
        let stages = elements.can_be_staged(size) && (is_validated || !Region::any_holds(target));
        // SAFETY: each route is done with `target` when it returns.
        unsafe {
            if size == 0 {
                Ok(())
            } else if stages {
                staging::download(self, bytes, target, elements)
            } else if is_validated && size > PIECE {
                // After an error, commands may still be writing to the target.
                self.download_in_pieces(bytes, target, elements)
                    .inspect_err(|_| _ = self.device.finish())
            } else {
                self.transfer(bytes, Host::Target(target))?;
                elements.check_part(0..size, target)
            }
        }
    }

    /// # Safety
    ///
    /// As for `download`. After an error, the caller waits for the queue.
    unsafe fn download_in_pieces(
        self,
        bytes: Range<usize>,
        target: *mut u8,
        elements: &Elements,
    ) -> Result<()> {
        let piece = PIECE.next_multiple_of(elements.ty.size());
        let mut reads = Vec::new();
        for start in (0..bytes.len()).step_by(piece) {
            let part = start..bytes.len().min(start + piece);
            let (from, to) =
                (bytes.start + part.start..bytes.start + part.end, target.wrapping_add(start));
            // SAFETY: the part is inside the target, and is not touched until its read is complete.
            reads.push((part, to, unsafe { self.start_transfer(from, Host::Target(to)) }?));
        }
        for (part, copy, read) in reads {
            self.device.queue().wait(&read).map_err(self.device.failed("read a buffer"))?;
            // SAFETY: the part has arrived, and starts at an element.
            unsafe { elements.check_part(part, copy) }?;
        }
        Ok(())
    }
}
