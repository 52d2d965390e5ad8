//! The memory that a buffer and all its slices share.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use opencl3::memory::{CL_MEM_READ_WRITE, ClMem};

use super::object::MemoryObject;
use crate::device::Home;
use crate::queue::{Status, Usage};
use crate::{Device, ErrorKind, Result, lock};

/// How many sub-buffers are kept for later launches.
const KEPT_PARTS: usize = 64;

pub(crate) struct Allocation {
    /// The sub-buffers that kernels were given, the newest first.
    parts: Mutex<VecDeque<(Range<usize>, Arc<MemoryObject>)>>,
    pub(crate) object: MemoryObject,
    /// If the object is a sub-buffer itself, its parent and its offset there.
    parent: Option<(MemoryObject, usize)>,
    pub(crate) size: usize,
    /// What a kernel's pointer to the start is aligned to.
    pub(crate) align: usize,
    pub(crate) home: Home,
    pub(crate) usage: Usage,
    /// Some drivers crash if two threads map one buffer at once.
    pub(crate) is_mapped: AtomicBool,
}

impl Allocation {
    /// Its contents are undefined.
    pub(crate) fn new(device: &Device, size: usize, align: usize) -> Result<Self> {
        let usual = device.info().buffer_align;
        let object = if align <= usual {
            MemoryObject::new(device, CL_MEM_READ_WRITE, size)?
        } else if align <= device.info().max_buffer_align() {
            MemoryObject::aligned(device, size, align)?
        } else {
            let reason = format_args!(
                "its elements are aligned to {align} bytes, and buffers there only to {usual}; lower their `repr(align)`"
            );
            return Err(device.refused(ErrorKind::Misaligned, "allocate a buffer", reason));
        };
        Ok(Self::of(device, object, None, size, align.max(usual)))
    }

    /// Shares a buffer of the user's, in the device's context.
    pub(crate) fn adopt(device: &Device, raw: &impl ClMem) -> Status<Self> {
        let info = device.info();
        let (size, offset) = (raw.size().map_err(code)?, raw.offset().map_err(code)?);
        let (parent, host) =
            (raw.associated_memobject().map_err(code)?, raw.host_ptr().map_err(code)?);
        // SAFETY: `raw` is live, and keeps its parent so.
        let share = |object| unsafe { MemoryObject::retaining(object, info.driver) };
        let parent = if parent.is_null() { None } else { Some((share(parent)?, offset)) };

        // A device that shares the host's memory uses the user's where it lies.
        let is_in_place = host != 0 && info.shares_host_memory();
        let address = if is_in_place { host as usize } else { info.buffer_align | offset };
        Ok(Self::of(device, share(raw.get())?, parent, size, 1 << address.trailing_zeros()))
    }

    fn of(
        device: &Device,
        object: MemoryObject,
        parent: Option<(MemoryObject, usize)>,
        size: usize,
        align: usize,
    ) -> Self {
        let (parts, usage, is_mapped) = Default::default();
        Self { parts, object, parent, size, align, home: device.home(), usage, is_mapped }
    }

    /// The sub-buffer for some bytes, whose start is a multiple of the device's step.
    pub(crate) fn part(&self, bytes: Range<usize>) -> Status<Arc<MemoryObject>> {
        let mut parts = lock(&self.parts);
        if let Some((_, part)) = parts.iter().find(|(kept, _)| *kept == bytes) {
            return Ok(Arc::clone(part));
        }
        let part = Arc::new(match &self.parent {
            Some((parent, offset)) => parent.part(&(offset + bytes.start..offset + bytes.end))?,
            None => self.object.part(&bytes)?,
        });
        parts.truncate(KEPT_PARTS - 1);
        parts.push_front((bytes, Arc::clone(&part)));
        Ok(part)
    }
}

fn code(error: opencl3::error_codes::ClError) -> i32 {
    error.0
}
