//! What the transfer rows share: seeded words, and plain opencl3 on one of skc's buffers.

use std::mem::ManuallyDrop;
use std::{ptr, slice};

use anyhow::{Result, ensure};
use fastrand::Rng;
use skc_kernels::opencl3::memory::{self as cl, ClMem};
use skc_kernels::opencl3::types::CL_BLOCKING;
use skc_kernels::{Buffer, Device, DeviceKind};

use crate::structs::SEED;
use crate::timing;

pub fn random_words(bytes: usize) -> Vec<u32> {
    let mut random = Rng::with_seed(SEED);
    (0..bytes / 4).map(|_| random.u32(1..)).collect()
}

pub fn is_discrete_gpu(device: &Device) -> Result<bool> {
    Ok(device.info().kind() == DeviceKind::Gpu && !device.info().raw().host_unified_memory()?)
}

/// One device buffer for both sides, so that where it lies favours neither.
pub struct Link<'a> {
    device: &'a Device,
    buffer: Buffer<u32>,
    /// What each transfer must carry. No word is 0.
    words: &'a [u32],
}

/// Who makes a transfer.
#[derive(Clone, Copy)]
pub enum Through {
    Skc,
    Opencl3,
}

impl<'a> Link<'a> {
    pub fn new(device: &'a Device, words: &'a [u32]) -> Result<Self> {
        Ok(Self { device, buffer: Buffer::zeroed(device, words.len())?, words })
    }

    pub fn write(&mut self, through: Through, host: &[u32]) -> Result<()> {
        match through {
            Through::Skc => self.buffer.write(0, host)?,
            Through::Opencl3 => {
                let mut raw = ManuallyDrop::new(cl::Buffer::new(self.buffer.raw().get()));
                let queue = self.device.raw_queue();
                // SAFETY: the call blocks, and the driver checks the range.
                unsafe { queue.enqueue_write_buffer(&mut raw, CL_BLOCKING, 0, host, &[]) }?;
            }
        }
        // A blocking write may return as soon as the driver has a copy.
        Ok(self.device.finish()?)
    }

    pub fn read(&self, through: Through, host: &mut [u32]) -> Result<()> {
        match through {
            Through::Skc => self.buffer.read_into(0, host)?,
            Through::Opencl3 => {
                let (queue, raw) = (self.device.raw_queue(), self.buffer.raw());
                // SAFETY: the call blocks, the driver checks the range, and any bits are a `u32`.
                unsafe { queue.enqueue_read_buffer(raw, CL_BLOCKING, 0, host, &[]) }?;
            }
        }
        Ok(())
    }

    /// The seconds of an upload from `host`, which it overwrites.
    pub fn time_upload(&mut self, through: Through, host: &mut [u32]) -> Result<f64> {
        self.buffer.fill(.., 0)?;
        host.copy_from_slice(self.words);
        let seconds = timing::steady(|| self.write(through, host))?;
        host.fill(0);
        self.read(Through::Opencl3, host)?;
        ensure!(host == self.words, "an upload changed the data");
        Ok(seconds)
    }

    /// The seconds of a download to `host`.
    pub fn time_download(&mut self, through: Through, host: &mut [u32]) -> Result<f64> {
        self.write(Through::Opencl3, self.words)?;
        host.fill(0);
        let seconds = timing::steady(|| self.read(through, host))?;
        ensure!(host == self.words, "a download changed the data");
        Ok(seconds)
    }
}

/// The timed transfers, by name.
pub fn directions<'a>() -> [(&'static str, Timed<'a>); 2] {
    [("upload", Link::time_upload), ("download", Link::time_download)]
}

type Timed<'a> = fn(&mut Link<'a>, Through, &mut [u32]) -> Result<f64>;

/// Lends `work` some mapped `CL_MEM_ALLOC_HOST_PTR` memory.
pub fn with_mapped<T>(
    device: &Device,
    len: usize,
    work: impl FnOnce(&mut [u32]) -> T,
) -> Result<T> {
    let (queue, mut start) = (device.raw_queue(), ptr::null_mut());
    let (flags, access) = (cl::CL_MEM_ALLOC_HOST_PTR, cl::CL_MAP_READ | cl::CL_MAP_WRITE);
    // SAFETY: the mapping has `len` aligned words, which are zeroed before the slice is made, and it
    // is unmapped only after `work` has given the slice up.
    unsafe {
        let buffer = cl::Buffer::<u32>::create(device.raw_context(), flags, len, ptr::null_mut())?;
        queue.enqueue_map_buffer(&buffer, CL_BLOCKING, access, 0, 4 * len, &mut start, &[])?;
        start.cast::<u32>().write_bytes(0, len);
        let value = work(slice::from_raw_parts_mut(start.cast(), len));
        queue.enqueue_unmap_mem_object(buffer.get(), start, &[])?.wait()?;
        Ok(value)
    }
}
