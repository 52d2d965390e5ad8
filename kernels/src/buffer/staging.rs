//! Moves ordinary memory to and from a discrete GPU through pinned chunks, on several threads.
//!
//! A driver does the same on one thread, and then that thread's copying limits the rate, far
//! below the link's. Each thread here has two slots, and copies in one while the other is in flight.

use std::ops::Range;
use std::ptr;

use opencl3::event::Event;

use super::memory::Memory;
use super::parallel::{self, Address};
use super::pinned::{Region, lock};
use super::transfer::Target;
use crate::Result;

pub(super) const CHUNK: usize = 2 << 20;

/// A part of a transfer, as offsets from its start, and the slot that it passes through.
type Chunk = (Range<usize>, *mut u8);

/// # Safety
///
/// `source` has `bytes.len()` bytes.
pub(super) unsafe fn upload(memory: Memory, bytes: Range<usize>, source: *const u8) -> Result<()> {
    let source = Address(source.cast_mut());
    share(memory, bytes.len(), CHUNK, &|chunks| {
        let mut in_flight = [None, None];
        for (turn, (part, slot)) in chunks.enumerate() {
            wait(memory, in_flight[turn % 2].take())?;
            // SAFETY: the slot's last write is done, it has room for the part, and it is left alone
            // until this write is done too.
            unsafe {
                ptr::copy_nonoverlapping(source.at(part.start), slot, part.len());
                memory.write(
                    bytes.start + part.start..bytes.start + part.end,
                    slot,
                    Some(&mut in_flight[turn % 2]),
                )?;
            }
        }
        in_flight.into_iter().try_for_each(|event| wait(memory, event))
    })
}

/// # Safety
///
/// `target` has room for `bytes.len()` bytes, and its elements are no larger than [`CHUNK`].
pub(super) unsafe fn download(memory: Memory, bytes: Range<usize>, target: &Target) -> Result<()> {
    share(memory, bytes.len(), CHUNK - CHUNK % target.element_size(), &|chunks| {
        let mut reads = chunks.map(|(part, slot)| {
            let (bytes, mut event) = (bytes.start + part.start..bytes.start + part.end, None);
            // SAFETY: the slot has room for the part, and the part before last has left it.
            unsafe { memory.read(bytes, slot, Some(&mut event)) }.map(|()| (part, slot, event))
        });
        let mut next = reads.next().transpose()?;
        while let Some((part, slot, event)) = next {
            next = reads.next().transpose()?;
            wait(memory, event)?;
            // SAFETY: the slot now holds the part, which starts at an element and is this thread's.
            unsafe { target.deliver(memory, slot, part) }?;
        }
        Ok(())
    })
}

type Work<'a> = dyn Fn(&mut dyn Iterator<Item = Chunk>) -> Result<()> + Sync + 'a;

/// Gives each thread a run of chunks, whose slots alternate.
fn share(memory: Memory, size: usize, chunk: usize, work: &Work) -> Result<()> {
    let threads = parallel::threads(size);
    let mut staging = lock(&memory.device.host_memory().staging);
    let region = match staging.take().filter(|region| region.size >= threads * 2 * CHUNK) {
        Some(region) => staging.insert(region),
        None => staging.insert(Region::new(memory.device, threads * 2 * CHUNK)?),
    };
    let slots = Address(region.start);
    let outcome = parallel::split(threads, size.div_ceil(chunk), &|thread, chunks| {
        work(&mut chunks.map(|index| {
            (
                index * chunk..size.min((index + 1) * chunk),
                slots.at((2 * thread + index % 2) * CHUNK),
            )
        }))
    });
    // After an error, commands may still be using the slots.
    outcome.inspect_err(|_| _ = memory.device.finish())
}

fn wait(memory: Memory, event: Option<Event>) -> Result<()> {
    event.map_or(Ok(()), |event| event.wait().map_err(memory.device.failed("finish a transfer")))
}

#[cfg(test)]
mod tests {
    use std::io::{self, Write};
    use std::mem::ManuallyDrop;

    use opencl3::memory::{self as raw, ClMem};
    use skc_types::Shared;

    use crate::{Buffer, Device, Error};

    /// Any device, treated as a discrete GPU or not.
    fn device(is_discrete: bool) -> Device {
        let mut info = Device::from_env().unwrap().info().clone();
        info.is_discrete = is_discrete;
        if is_discrete && info.platform_name() == "Oclgrind" {
            _ = io::stderr().write_all(b"skipped staging: Oclgrind's queue is not thread-safe\n");
            info.is_discrete = false;
        }
        Device::open(&info).unwrap()
    }

    #[test]
    fn staged_transfers_keep_every_byte_in_place() {
        let values: Vec<[u32; 3]> =
            (0..1_500_001).map(|index| [index, !index, index ^ 0x5555]).collect();
        let mut buffer = Buffer::zeroed(&device(true), values.len() + 2).unwrap();
        buffer.write(1, &values).unwrap();
        assert!(buffer.read(1..=values.len()).unwrap() == values);
        assert_eq!(buffer.read(values.len() + 1..).unwrap(), [[0; 3]]);
    }

    #[test]
    fn a_threaded_read_names_the_first_invalid_element() {
        #[derive(Clone, Copy, Debug, Shared)]
        #[repr(C)]
        struct Cell {
            bytes: [u8; 2],
            alive: bool,
        }

        let mut bytes = vec![[9u8, 9, 1]; 4_000_000];
        (bytes[1_234_567][2], bytes[3_999_999][2]) = (2, 3);
        for device in [device(true), device(false)] {
            let raw = ManuallyDrop::new(Buffer::from_slice(&device, &bytes).unwrap().into_raw());
            let cells = Buffer::<Cell>::from_raw(&device, raw::Buffer::new(raw.get())).unwrap();
            assert!(matches!(
                cells.read(5..),
                Err(Error::InvalidValue { element: 1_234_567, value: 2, .. })
            ));
            assert!(matches!(
                cells.read(1_234_568..),
                Err(Error::InvalidValue { element: 3_999_999, .. })
            ));
            assert!(cells.read(1_234_568..3_999_999).unwrap().iter().all(|cell| cell.alive));
        }
    }
}
