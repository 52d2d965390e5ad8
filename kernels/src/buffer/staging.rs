//! Moves ordinary memory to and from a discrete GPU through pinned chunks, on several threads.
//!
//! A driver does the same on one thread, and then that thread's copying limits the rate, far
//! below the link's. Each thread here has two slots, and copies in one while the other is in flight.

use std::ops::Range;
use std::sync::LazyLock;
use std::{ptr, thread};

use opencl3::event::Event;

use super::memory::Memory;
use super::pinned::{Region, lock};
use super::transfer::Target;
use crate::Result;

pub(super) const CHUNK: usize = 2 << 20;
/// With two slots each, these take 32 MiB.
const MAX_THREADS: usize = 8;
/// Less than this does not repay starting a thread.
const LEAST_SHARE: usize = 4 << 20;

/// How many threads a transfer of `size` bytes gets.
pub(super) fn threads(size: usize) -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    (size / LEAST_SHARE).clamp(1, MAX_THREADS.min(*CORES))
}

/// An address that threads use for separate bytes.
#[derive(Clone, Copy)]
struct Address(*mut u8);

// SAFETY: each thread touches only its own share of the memory behind it.
unsafe impl Sync for Address {}

impl Address {
    fn at(self, offset: usize) -> *mut u8 {
        self.0.wrapping_add(offset)
    }
}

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
            in_flight[turn % 2] = Some(unsafe {
                ptr::copy_nonoverlapping(source.at(part.start), slot, part.len());
                memory.write(bytes.start + part.start..bytes.start + part.end, slot, false)?
            });
            flush(memory)?;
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
            // SAFETY: the slot has room for the part, and the part before last has left it.
            let event = unsafe {
                memory.read(bytes.start + part.start..bytes.start + part.end, slot, false)
            }?;
            flush(memory).map(|()| (part, slot, event))
        });
        let mut next = reads.next().transpose()?;
        while let Some((part, slot, event)) = next {
            next = reads.next().transpose()?;
            wait(memory, Some(event))?;
            // SAFETY: the slot now holds the part, which starts at an element and is this thread's.
            unsafe { target.deliver(memory, slot, part) }?;
        }
        Ok(())
    })
}

type Work<'a> = dyn Fn(&mut dyn Iterator<Item = Chunk>) -> Result<()> + Sync + 'a;

/// Gives each thread a run of chunks, whose slots alternate. Returns the error of the earliest run.
fn share(memory: Memory, size: usize, chunk: usize, work: &Work) -> Result<()> {
    let threads = threads(size);
    let mut staging = lock(&memory.device.host_memory().staging);
    let region = match staging.take().filter(|region| region.size >= threads * 2 * CHUNK) {
        Some(region) => staging.insert(region),
        None => staging.insert(Region::new(memory.device, threads * 2 * CHUNK)?),
    };
    let (slots, count) = (Address(region.start), size.div_ceil(chunk));
    let run = |thread: usize| {
        let slots = &slots;
        work(&mut (count * thread / threads..count * (thread + 1) / threads).map(|index| {
            (
                index * chunk..size.min((index + 1) * chunk),
                slots.at((2 * thread + index % 2) * CHUNK),
            )
        }))
    };
    let outcome = thread::scope(|scope| {
        let run = &run;
        let spawn =
            |thread| (thread, thread::Builder::new().spawn_scoped(scope, move || run(thread)));
        let others: Vec<_> = (1..threads).map(spawn).collect();
        others.into_iter().fold(run(0), |earlier, (thread, spawned)| {
            earlier.and(match spawned {
                Ok(handle) => {
                    handle.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                }
                Err(_) => run(thread),
            })
        })
    });
    // After an error, commands may still be using the slots.
    outcome.inspect_err(|_| _ = memory.device.finish())
}

fn flush(memory: Memory) -> Result<()> {
    memory.device.raw_queue().flush().map_err(memory.device.failed("start a transfer"))
}

fn wait(memory: Memory, event: Option<Event>) -> Result<()> {
    event.map_or(Ok(()), |event| event.wait().map_err(memory.device.failed("finish a transfer")))
}

#[cfg(test)]
mod tests {
    use skc_types::Shared;

    use crate::{Buffer, Device, Error, Selector};

    /// Any device, treated as a discrete GPU.
    fn staging_device() -> Device {
        let mut info = Selector::new().list().unwrap().remove(0);
        info.is_discrete = true;
        Device::open(&info).unwrap()
    }

    #[test]
    fn staged_transfers_keep_every_byte_in_place() {
        let values: Vec<[u32; 3]> =
            (0..1_500_001).map(|index| [index, !index, index ^ 0x5555]).collect();
        let mut buffer = Buffer::zeroed(&staging_device(), values.len() + 2).unwrap();
        buffer.write(1, &values).unwrap();
        assert!(buffer.read(1..=values.len()).unwrap() == values);
        assert_eq!(buffer.read(values.len() + 1..).unwrap(), [[0; 3]]);
    }

    #[test]
    fn a_staged_read_names_the_first_invalid_element() {
        #[derive(Clone, Copy, Debug, Shared)]
        #[repr(C)]
        struct Cell {
            bytes: [u8; 2],
            alive: bool,
        }

        let device = staging_device();
        let mut bytes = vec![[9u8, 9, 1]; 4_000_000];
        (bytes[1_234_567][2], bytes[3_999_999][2]) = (2, 3);
        let raw = Buffer::from_slice(&device, &bytes).unwrap().into_raw();
        let raw = std::mem::ManuallyDrop::new(raw);
        let raw = opencl3::memory::Buffer::new(opencl3::memory::ClMem::get(&*raw));
        let cells = Buffer::<Cell>::from_raw(&device, raw).unwrap();
        assert!(matches!(
            cells.read(5..),
            Err(Error::InvalidValue { element: 1_234_567, value: 2, .. })
        ));
        assert!(cells.read(1_234_568..3_999_999).unwrap().iter().all(|cell| cell.alive));
    }
}
