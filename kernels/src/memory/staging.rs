//! Moves ordinary memory to and from a discrete GPU through pinned chunks, on several threads.
//!
//! A driver does the same on one thread, and then that thread's copying limits the rate, far
//! below the link's. Each thread here has two slots, and copies in one while the other is in flight.

use std::ops::Range;
use std::ptr;

use super::commands::{Host, Memory};
use super::elements::Elements;
use super::parallel::{self, Address};
use super::region::Region;
use crate::queue::Completion;
use crate::{Device, Result, lock};

const CHUNK: usize = if cfg!(test) { 1 << 10 } else { 2 << 20 };

/// A part of a transfer, as offsets from its start, and the slot that it passes through.
type Chunk = (Range<usize>, *mut u8);

/// Whether staging is the quicker way for so many bytes of ordinary memory.
pub(super) fn pays(device: &Device, size: usize) -> bool {
    device.info().is_discrete && parallel::threads(size) > 1
}

/// Whether [`download`] can take such elements.
pub(super) fn can_hold(elements: &Elements) -> bool {
    elements.ty.size() <= CHUNK
}

/// # Safety
///
/// `source` has `bytes.len()` bytes.
pub(super) unsafe fn upload(memory: Memory, bytes: Range<usize>, source: *const u8) -> Result<()> {
    let source = Address(source.cast_mut());
    share(memory, bytes.len(), CHUNK, &|chunks| {
        let mut in_flight = [None, None];
        for (turn, (part, slot)) in chunks.enumerate() {
            in_flight[turn % 2].take().map_or(Ok(()), |write| wait(memory, &write))?;
            let to = bytes.start + part.start..bytes.start + part.end;
            // SAFETY: the slot's last write is done, it has room for the part, and it is left alone
            // until this write is done too.
            in_flight[turn % 2] = Some(unsafe {
                ptr::copy_nonoverlapping(source.at(part.start), slot, part.len());
                memory.start_transfer(to, Host::Source(slot))?
            });
        }
        in_flight.iter().flatten().try_for_each(|write| wait(memory, write))
    })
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
    let target = Address(target);
    share(memory, bytes.len(), CHUNK - CHUNK % elements.ty.size(), &|chunks| {
        let mut reads = chunks.map(|(part, slot)| {
            let from = bytes.start + part.start..bytes.start + part.end;
            // SAFETY: the slot has room for the part, and the part before last has left it.
            unsafe { memory.start_transfer(from, Host::Target(slot)) }
                .map(|read| (part, slot, read))
        });
        let mut next = reads.next().transpose()?;
        while let Some((part, slot, read)) = next {
            next = reads.next().transpose()?;
            wait(memory, &read)?;
            // SAFETY: the slot now holds the part, which starts at an element and is this thread's.
            unsafe {
                elements.check_part(part.clone(), slot)?;
                ptr::copy_nonoverlapping(slot, target.at(part.start), part.len());
            }
        }
        Ok(())
    })
}

type Work<'a> = dyn Fn(&mut dyn Iterator<Item = Chunk>) -> Result<()> + Sync + 'a;

/// Gives each thread a run of chunks, whose slots alternate.
fn share(memory: Memory, size: usize, chunk: usize, work: &Work) -> Result<()> {
    let (device, threads) = (memory.device, parallel::threads(size));
    device.queue().prepare_to_block().map_err(device.failed("start a transfer"))?;
    let mut staging = lock(device.staging());
    let region = match staging.take().filter(|region| region.size >= threads * 2 * CHUNK) {
        Some(region) => staging.insert(region),
        None => staging.insert(Region::new(device, threads * 2 * CHUNK)?),
    };
    let slots = Address(region.start);
    let outcome = parallel::split(threads, size.div_ceil(chunk), &|thread, chunks| {
        work(&mut chunks.map(|index| {
            let part = index * chunk..size.min((index + 1) * chunk);
            (part, slots.at((2 * thread + index % 2) * CHUNK))
        }))
    });
    // After an error, commands may still be using the slots.
    outcome.inspect_err(|_| _ = device.finish())
}

/// A chunk is there too soon to sleep on.
fn wait(memory: Memory, chunk: &Completion) -> Result<()> {
    let waited = memory.device.queue().flush().and_then(|()| chunk.wait());
    waited.map_err(memory.device.failed("finish a transfer"))
}
