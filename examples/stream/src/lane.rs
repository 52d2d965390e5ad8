//! One queue, with room for the chunk that it is working on.

use skc_kernels::{Buffer, Device, Error, NdRange, Pinned, Program, Transfer};

use crate::shared::signal;

/// The most samples in a chunk.
pub const CHUNK: usize = 1 << 20;

pub struct Lane {
    samples: Buffer<i16>,
    loud: Buffer<i32>,
    input: Pinned<i16>,
    output: Pinned<i16>,
}

/// A lane whose chunk is on its way. The transfers own the host's memory until they are done.
pub struct BusyLane {
    samples: Buffer<i16>,
    loud: Buffer<i32>,
    upload: Transfer<i16>,
    download: Transfer<i16>,
    len: usize,
}

impl Lane {
    pub fn new(device: &Device) -> Result<Self, Error> {
        let queue = device.new_queue()?;
        Ok(Self {
            samples: Buffer::zeroed(&queue, CHUNK)?,
            loud: Buffer::zeroed(&queue, CHUNK)?,
            input: Pinned::filled(&queue, 0, CHUNK)?,
            output: Pinned::filled(&queue, 0, CHUNK)?,
        })
    }

    /// Queues all the work for a chunk, and waits for none of it.
    pub fn start(self, program: &Program, chunk: &[i16]) -> Result<BusyLane, Error> {
        let Self { mut samples, mut loud, mut input, output } = self;
        let (len, queue) = (chunk.len(), samples.device().clone());
        input[..len].copy_from_slice(chunk);

        let mut used = samples.slice_mut(..len)?;
        let upload = used.start_write(input)?;
        let range = NdRange::from(len).rounded_up();
        // SAFETY: the kernels touch the first `len` elements, which every buffer has.
        unsafe {
            program.start(&queue, range, signal::amplify(&mut loud, &used, len as u32))?;
            program.start(&queue, range, signal::limit(&mut used, &loud, len as u32))?;
        }
        let download = used.start_read(output)?;
        drop(used);
        Ok(BusyLane { samples, loud, upload, download, len })
    }
}

impl BusyLane {
    /// Waits for the chunk, and appends it to `results`.
    pub fn finish(self, results: &mut Vec<i16>) -> Result<Lane, Error> {
        let Self { samples, loud, upload, download, len } = self;
        let (input, output) = (upload.wait()?, download.wait()?);
        results.extend_from_slice(&output[..len]);
        Ok(Lane { samples, loud, input, output })
    }
}
