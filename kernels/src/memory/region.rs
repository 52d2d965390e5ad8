//! Host memory that a device can reach without a copy in between.

use std::ops::Range;
use std::sync::{Arc, Mutex};

use opencl3::memory::{CL_MAP_READ, CL_MAP_WRITE, CL_MEM_ALLOC_HOST_PTR};

use super::commands::{self, Memory};
use super::object::MemoryObject;
use crate::queue::Queue;
use crate::{Device, Result, lock};

/// The addresses of every live region.
static PINNED: Mutex<Vec<Range<usize>>> = Mutex::new(Vec::new());

/// A buffer in host memory that stays mapped for its whole life, and that no command names.
pub(crate) struct Region {
    pub(crate) start: *mut u8,
    pub(super) size: usize,
    object: MemoryObject,
    queue: Arc<Queue>,
}

// SAFETY: it is the only owner of the mapped bytes.
unsafe impl Send for Region {}

impl Region {
    pub(crate) fn new(device: &Device, size: usize) -> Result<Self> {
        let object = MemoryObject::new(device, CL_MEM_ALLOC_HOST_PTR, size)?;
        let start = Memory { device, object: &object }.map(0..size, CL_MAP_READ | CL_MAP_WRITE)?;
        lock(&PINNED).push(start.addr()..start.addr() + size);
        Ok(Self { start, size, object, queue: Arc::clone(device.queue()) })
    }

    pub(super) fn any_holds(address: *const u8) -> bool {
        lock(&PINNED).iter().any(|pinned| pinned.contains(&address.addr()))
    }
}

impl Drop for Region {
    fn drop(&mut self) {
        lock(&PINNED).retain(|pinned| pinned.start != self.start.addr());
        // SAFETY: `new` mapped it, and its owner is gone.
        _ = unsafe { commands::unmap(&self.queue, &self.object, self.start) };
    }
}
