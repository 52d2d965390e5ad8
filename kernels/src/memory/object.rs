//! The driver's buffer object.

use std::alloc::{self, Layout};
use std::ffi::c_void;
use std::ops::Range;
use std::ptr;

use opencl3::memory::{self as raw, CL_BUFFER_CREATE_TYPE_REGION, CL_MEM_USE_HOST_PTR};
use opencl3::types::{cl_buffer_region, cl_mem, cl_mem_flags};

use crate::driver::Driver;
use crate::queue::Status;
use crate::{Device, ErrorKind, Result};

/// One reference to a buffer object.
pub(crate) struct MemoryObject {
    raw: cl_mem,
    driver: Driver,
}

// SAFETY: OpenCL's calls on buffers are thread-safe (API specification, appendix A).
unsafe impl Send for MemoryObject {}
// SAFETY: as for `Send`.
unsafe impl Sync for MemoryObject {}

impl MemoryObject {
    /// Its contents are undefined.
    pub(super) fn new(device: &Device, flags: cl_mem_flags, size: usize) -> Result<Self> {
        check_size(device, size)?;
        // SAFETY: no host memory is handed over.
        unsafe { Self::create(device, flags, size, ptr::null_mut()) }
    }

    /// A buffer in host memory of skc's own, for an alignment that a CPU's driver does not give.
    pub(super) fn aligned(device: &Device, size: usize, align: usize) -> Result<Self> {
        extern "C" fn free(_: cl_mem, block: *mut c_void) {
            // SAFETY: this is the box from below, and the driver calls once, when it is done.
            drop(unsafe { Box::from_raw(block.cast::<HostBlock>()) });
        }

        check_size(device, size)?;
        let no_room = || {
            device.refused(
                ErrorKind::OutOfMemory,
                format_args!("allocate {size} bytes"),
                "the host has no room",
            )
        };
        let block = Box::new(HostBlock::new(size, align).ok_or_else(no_room)?);
        // SAFETY: the block has that many bytes, and is freed only after the object.
        let object =
            unsafe { Self::create(device, CL_MEM_USE_HOST_PTR, size, block.start.cast()) }?;
        let block = Box::into_raw(block);
        let registered = {
            let _alone = object.driver.alone();
            // SAFETY: the object is live, and `free` takes this box.
            unsafe { raw::set_mem_object_destructor_callback(object.raw, free, block.cast()) }
        };
        if let Err(code) = registered {
            drop(object);
            free(ptr::null_mut(), block.cast());
            return Err(device.failed(format_args!("allocate {size} bytes"))(code));
        }
        Ok(object)
    }

    /// # Safety
    ///
    /// `host` is what `flags` say it is.
    unsafe fn create(
        device: &Device,
        flags: cl_mem_flags,
        size: usize,
        host: *mut c_void,
    ) -> Result<Self> {
        let driver = device.info().driver;
        let _alone = driver.alone();
        // SAFETY: the caller vouches for the host memory.
        let raw = unsafe { raw::create_buffer(device.raw_context().get(), flags, size, host) };
        Ok(Self { raw: raw.map_err(device.failed(format_args!("allocate {size} bytes")))?, driver })
    }

    /// Takes a reference of its own.
    ///
    /// # Safety
    ///
    /// `raw` is a live buffer.
    pub(crate) unsafe fn retaining(raw: cl_mem, driver: Driver) -> Status<Self> {
        let _alone = driver.alone();
        // SAFETY: it is live.
        unsafe { raw::retain_mem_object(raw) }.map(|()| Self { raw, driver })
    }

    /// A sub-buffer.
    pub(super) fn part(&self, bytes: &Range<usize>) -> Status<Self> {
        let region = cl_buffer_region { origin: bytes.start, size: bytes.len() };
        let _alone = self.driver.alone();
        // SAFETY: the region is what that type of sub-buffer takes, and the driver checks it.
        let raw = unsafe {
            raw::create_sub_buffer(
                self.raw,
                0,
                CL_BUFFER_CREATE_TYPE_REGION,
                ptr::from_ref(&region).cast(),
            )
        }?;
        Ok(Self { raw, driver: self.driver })
    }

    #[inline]
    pub(crate) fn get(&self) -> cl_mem {
        self.raw
    }
}

impl Drop for MemoryObject {
    fn drop(&mut self) {
        let _alone = self.driver.alone();
        // SAFETY: this owns the reference. The driver keeps the memory for any queued command.
        _ = unsafe { raw::release_mem_object(self.raw) };
    }
}

fn check_size(device: &Device, size: usize) -> Result<()> {
    let limit = device.info().max_buffer_size();
    if size <= limit {
        return Ok(());
    }
    let reason = format_args!("it allows {limit} bytes in one buffer");
    Err(device.refused(ErrorKind::TooLarge, format_args!("allocate {size} bytes"), reason))
}

struct HostBlock {
    start: *mut u8,
    layout: Layout,
}

impl HostBlock {
    /// Some drivers use host memory in place only if it is whole pages.
    fn new(size: usize, align: usize) -> Option<Self> {
        let layout = Layout::from_size_align(size.max(1), align.max(4096)).ok()?.pad_to_align();
        // SAFETY: the layout is not empty.
        let start = unsafe { alloc::alloc(layout) };
        (!start.is_null()).then(|| Self { start, layout })
    }
}

impl Drop for HostBlock {
    fn drop(&mut self) {
        // SAFETY: `new` allocated it so.
        unsafe { alloc::dealloc(self.start, self.layout) };
    }
}
