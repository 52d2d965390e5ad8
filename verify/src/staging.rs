//! Moves ordinary memory to and from a discrete GPU through pinned slots, on several threads.
//!
//! A driver does the same on one thread, and then that thread's copying limits the rate, far
//! below the link's. Each thread here has two slots, and copies in one while the other is in flight.

use std::ops::Range;
use std::ptr;

use crate::parallel::{self, Address};

/// The size of a slot.
pub const SLOT: usize = 1 << 20;

/// A smaller validated read is not worth pinning memory for.
pub const LEAST_VALIDATED: usize = 32 << 10;

/// A part is checked and copied this much at a time, so that the copy finds it in the cache.
const BLOCK: usize = 128 << 10;

/// How many threads a staged transfer gets. Each has waiting to do as well as copying, so they
/// repay their start sooner than in a plain copy.
pub fn threads(size: usize) -> usize {
    if size < 4 * SLOT { 1 } else { parallel::at_most(size / SLOT) }
}

/// A device API's copies between a slot and a part of one transfer, which is given as offsets from
/// the transfer's start.
pub trait Copies: Sync {
    /// A copy that has started.
    type Pending;
    /// Why a copy failed.
    type Error: Send;

    /// # Safety
    ///
    /// The slot has the part's bytes, and is left alone until the copy is done.
    unsafe fn start_upload(
        &self,
        part: Range<usize>,
        slot: *const u8,
    ) -> Result<Self::Pending, Self::Error>;

    /// # Safety
    ///
    /// The slot has room for the part, and is left alone until the copy is done.
    unsafe fn start_download(
        &self,
        part: Range<usize>,
        slot: *mut u8,
    ) -> Result<Self::Pending, Self::Error>;

    /// Returns once the copy is done.
    fn wait(&self, copy: &Self::Pending) -> Result<(), Self::Error>;
}

/// One transfer. After an error from [`Copies`], some copies may still be using the slots.
pub struct Staging<'a, C> {
    /// How the parts travel.
    pub copies: &'a C,
    /// For each thread, the start of two slots that follow each other.
    pub pairs: &'a [Address],
    /// The size of a slot, which is [`SLOT`] except in tests.
    pub slot: usize,
    /// The size of the transfer.
    pub size: usize,
}

/// Each part of one thread, and the slot that it passes through.
type Parts<'a> = &'a mut dyn Iterator<Item = (Range<usize>, *mut u8)>;

impl<C: Copies> Staging<'_, C> {
    /// # Safety
    ///
    /// `source` has `size` bytes, and nothing else uses the slots.
    pub unsafe fn upload(&self, source: *const u8) -> Result<(), C::Error> {
        let source = Address(source.cast_mut());
        self.share(self.slot, |parts| {
            let mut in_flight = [None, None];
            for (turn, (part, slot)) in parts.enumerate() {
                in_flight[turn % 2].take().map_or(Ok(()), |write| self.copies.wait(&write))?;
                // SAFETY: the slot's last write is done, it has room for the part, and it is left
                // alone until this write is done too.
                in_flight[turn % 2] = Some(unsafe {
                    ptr::copy_nonoverlapping(source.at(part.start), slot, part.len());
                    self.copies.start_upload(part, slot)?
                });
            }
            in_flight.iter().flatten().try_for_each(|write| self.copies.wait(write))
        })
    }

    /// Bytes reach the target only once `check` has passed them in their slot, as whole elements.
    ///
    /// # Safety
    ///
    /// `target` has room for `size` bytes, an element fits in a slot, and nothing else uses the slots.
    pub unsafe fn download(
        &self,
        target: *mut u8,
        element_size: usize,
        check: impl Fn(Range<usize>, *const u8) -> Result<(), C::Error> + Sync,
    ) -> Result<(), C::Error> {
        let (target, block_size) = (Address(target), BLOCK.next_multiple_of(element_size));
        self.share(self.slot - self.slot % element_size, |parts| {
            let mut reads = parts.map(|(part, slot)| {
                // SAFETY: the slot has room for the part, and the part before last has left it.
                let read = unsafe { self.copies.start_download(part.clone(), slot) }?;
                Ok((part, slot, read))
            });
            let mut next = reads.next().transpose()?;
            while let Some((part, slot, read)) = next {
                next = reads.next().transpose()?;
                self.copies.wait(&read)?;
                for start in part.clone().step_by(block_size) {
                    let block = start..part.end.min(start + block_size);
                    let copy = slot.wrapping_add(start - part.start);
                    if let Err(error) = check(block.clone(), copy) {
                        next.map_or(Ok(()), |(.., read)| self.copies.wait(&read))?;
                        return Err(error);
                    }
                    // SAFETY: the slot now holds the part, which is this thread's.
                    unsafe { ptr::copy_nonoverlapping(copy, target.at(start), block.len()) };
                }
            }
            Ok(())
        })
    }

    /// Gives each thread a run of parts, whose slots alternate.
    fn share(
        &self,
        part_size: usize,
        work: impl Fn(Parts<'_>) -> Result<(), C::Error> + Sync,
    ) -> Result<(), C::Error> {
        parallel::split(self.pairs.len(), self.size.div_ceil(part_size), &|thread, run| {
            work(&mut run.map(|index| {
                let part = index * part_size..self.size.min((index + 1) * part_size);
                (part, self.pairs[thread].at(index % 2 * self.slot))
            }))
        })
    }
}
