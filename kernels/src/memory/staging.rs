//! Transfers of ordinary memory through the device's pinned slots.

use std::ops::Range;

use skc_verify::__private::staging::{self, Copies, Staging};

use super::commands::{Host, Memory};
use super::elements::Elements;
use super::parallel::{self, Address};
use super::region::Region;
use crate::queue::Completion;
use crate::{Device, Error, Result, lock};

const SLOT: usize = if cfg!(test) { 1 << 10 } else { staging::SLOT };

/// Whether staging is the quicker way for so many bytes of ordinary memory.
pub(super) fn pays(device: &Device, size: usize) -> bool {
    device.info().is_discrete && parallel::threads(size) > 1
}

/// Whether [`download`] can take such elements.
pub(super) fn can_hold(elements: &Elements) -> bool {
    elements.ty.size() <= SLOT
}

/// # Safety
///
/// `source` has `bytes.len()` bytes.
pub(super) unsafe fn upload(memory: Memory, bytes: Range<usize>, source: *const u8) -> Result<()> {
    // SAFETY: the caller vouches for the source, and the slots are locked.
    with_slots(memory, bytes, |staging| unsafe { staging.upload(source) })
}

/// Overwrites an element only with a valid one.
///
/// # Safety
///
/// `target` has room for `bytes.len()` bytes, and staging [can hold](can_hold) the elements.
pub(super) unsafe fn download(
    memory: Memory,
    bytes: Range<usize>,
    target: *mut u8,
    elements: &Elements,
) -> Result<()> {
    // SAFETY: the caller vouches for the target, the slots are locked, and a part is checked once
    // it has arrived.
    with_slots(memory, bytes, |staging| unsafe {
        staging.download(target, elements.ty.size(), |part, slot| elements.check_part(part, slot))
    })
}

fn with_slots(
    memory: Memory,
    bytes: Range<usize>,
    transfer: impl FnOnce(Staging<Parts>) -> Result<()>,
) -> Result<()> {
    let (device, size) = (memory.device, bytes.len());
    let threads = if cfg!(test) { parallel::threads(size) } else { staging::threads(size) };
    device.queue().prepare_to_block().map_err(device.failed("start a transfer"))?;
    let mut slots = lock(device.staging());
    let region = match slots.take().filter(|region| region.size >= threads * 2 * SLOT) {
        Some(region) => slots.insert(region),
        None => slots.insert(Region::new(device, threads * 2 * SLOT)?),
    };
    let pair = |thread| Address(region.start.wrapping_add(thread * 2 * SLOT));
    let (copies, pairs) =
        (&Parts { memory, start: bytes.start }, &Vec::from_iter((0..threads).map(pair)));
    transfer(Staging { copies, pairs, slot: SLOT, size }).inspect_err(|_| _ = device.finish())
}

/// The parts of a transfer that begins at `start` in the memory.
struct Parts<'a> {
    memory: Memory<'a>,
    start: usize,
}

impl Parts<'_> {
    fn place(&self, part: Range<usize>) -> Range<usize> {
        self.start + part.start..self.start + part.end
    }
}

impl Copies for Parts<'_> {
    type Pending = Completion;
    type Error = Error;

    unsafe fn start_upload(&self, part: Range<usize>, slot: *const u8) -> Result<Completion> {
        // SAFETY: the caller vouches for the slot.
        unsafe { self.memory.start_transfer(self.place(part), Host::Source(slot)) }
    }

    unsafe fn start_download(&self, part: Range<usize>, slot: *mut u8) -> Result<Completion> {
        // SAFETY: the caller vouches for the slot.
        unsafe { self.memory.start_transfer(self.place(part), Host::Target(slot)) }
    }

    /// A part is there too soon to sleep on.
    fn wait(&self, copy: &Completion) -> Result<()> {
        let device = self.memory.device;
        device
            .queue()
            .flush()
            .and_then(|()| copy.wait())
            .map_err(device.failed("finish a transfer"))
    }
}
