//! The driver's commands on a buffer's bytes.
//!
//! Host memory appears as raw pointers throughout, because padding must never be seen as `&[u8]`.

use std::ops::Range;
use std::ptr;

use cl3::OpenClRuntime;
use opencl3::command_queue as queue;
use opencl3::event::Event;
use opencl3::memory::create_buffer;
use opencl3::types::{CL_FALSE, CL_TRUE, cl_bool, cl_event, cl_mem, cl_mem_flags};

use crate::{Device, Result, driver};

/// The largest pattern that `clEnqueueFillBuffer` takes. It must be a power of two as well.
const MAX_PATTERN: usize = 128;

/// A live buffer of a device's context.
#[derive(Clone, Copy)]
pub(super) struct Memory<'a> {
    pub(super) device: &'a Device,
    pub(super) object: cl_mem,
}

// SAFETY: OpenCL's commands on buffers are thread-safe (API specification, appendix A).
unsafe impl Sync for Memory<'_> {}

/// The caller owns the new buffer, whose contents are undefined.
pub(super) fn allocate(device: &Device, flags: cl_mem_flags, size: usize) -> Result<cl_mem> {
    let (operation, limit) = (format_args!("allocate {size} bytes"), device.info().max_buffer_size);
    if size > limit {
        return Err(
            device.refused(operation, format_args!("it allows {limit} bytes in one buffer"))
        );
    }
    // SAFETY: no host memory is handed over.
    unsafe { create_buffer(device.raw_context().get(), flags, size, ptr::null_mut()) }
        .map_err(device.failed(operation))
}

impl Memory<'_> {
    /// Blocks, unless it is given a place for an event.
    ///
    /// # Safety
    ///
    /// `source` has `bytes.len()` bytes, which stay as they are until the write is done.
    pub(super) unsafe fn write(
        self,
        bytes: Range<usize>,
        source: *const u8,
        event: Option<&mut Option<Event>>,
    ) -> Result<()> {
        self.transfer("write to a buffer", event, |opencl, blocks, event| {
            let (on, no_events) = (self.device.queue(), ptr::null());
            opencl.clEnqueueWriteBuffer(
                on,
                self.object,
                blocks,
                bytes.start,
                bytes.len(),
                source.cast(),
                0,
                no_events,
                event,
            )
        })
    }

    /// Blocks, unless it is given a place for an event.
    ///
    /// # Safety
    ///
    /// `target` has room for `bytes.len()` bytes, and nothing else uses it until the read is done.
    pub(super) unsafe fn read(
        self,
        bytes: Range<usize>,
        target: *mut u8,
        event: Option<&mut Option<Event>>,
    ) -> Result<()> {
        self.transfer("read a buffer", event, |opencl, blocks, event| {
            let (on, no_events) = (self.device.queue(), ptr::null());
            opencl.clEnqueueReadBuffer(
                on,
                self.object,
                blocks,
                bytes.start,
                bytes.len(),
                target.cast(),
                0,
                no_events,
                event,
            )
        })
    }

    fn transfer(
        self,
        operation: &str,
        place: Option<&mut Option<Event>>,
        enqueue: impl FnOnce(&OpenClRuntime, cl_bool, *mut cl_event) -> Option<i32>,
    ) -> Result<()> {
        let Some(place) = place else {
            return driver::call(|opencl| enqueue(opencl, CL_TRUE, ptr::null_mut()))
                .map_err(self.device.failed(operation));
        };
        let mut event = ptr::null_mut();
        driver::call(|opencl| enqueue(opencl, CL_FALSE, &mut event))
            .map_err(self.device.failed(operation))?;
        *place = Some(Event::new(event));
        self.device.raw_queue().flush().map_err(self.device.failed(operation))
    }

    pub(super) fn copy(self, start: usize, source: Self, bytes: Range<usize>) -> Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        let on = self.device.queue();
        // SAFETY: both buffers are live, and the driver checks the ranges and any overlap.
        let event = unsafe {
            queue::enqueue_copy_buffer(
                on,
                source.object,
                self.object,
                bytes.start,
                start,
                bytes.len(),
                0,
                ptr::null(),
            )
        };
        self.event("copy between buffers", event).map(drop)
    }

    pub(super) fn zero(self, size: usize) -> Result<()> {
        // Some drivers copy the pattern one at a time, so the widest that fits is the quickest.
        let width = 1 << size.trailing_zeros().min(MAX_PATTERN.ilog2());
        // SAFETY: the pattern has `MAX_PATTERN` bytes.
        unsafe { self.fill(0..size, [0; MAX_PATTERN].as_ptr(), width) }
    }

    /// # Safety
    ///
    /// `pattern` has `width` bytes.
    pub(super) unsafe fn fill(
        self,
        bytes: Range<usize>,
        pattern: *const u8,
        width: usize,
    ) -> Result<()> {
        let Range { start, end } = bytes;
        if bytes.is_empty() {
            return Ok(());
        } else if width.is_power_of_two() && width <= MAX_PATTERN && end % width == 0 {
            let on = self.device.queue();
            // SAFETY: the driver copies the pattern before it returns.
            let event = unsafe {
                queue::enqueue_fill_buffer(
                    on,
                    self.object,
                    pattern.cast(),
                    width,
                    start,
                    bytes.len(),
                    0,
                    ptr::null(),
                )
            };
            return self.event("fill a buffer", event).map(drop);
        }
        // Write the pattern once, then keep doubling what is there.
        let mut filled = width.min(bytes.len());
        // SAFETY: the pattern has that many bytes, and the write blocks.
        unsafe { self.write(start..start + filled, pattern, None) }?;
        while filled < bytes.len() {
            let more = filled.min(bytes.len() - filled);
            self.copy(start + filled, self, start..start + more)?;
            filled += more;
        }
        Ok(())
    }

    /// Waits until the bytes can be reached from the host, where they stay until [`unmap`].
    pub(super) fn map(self, bytes: Range<usize>, flags: cl_mem_flags) -> Result<*mut u8> {
        let (on, mut mapped) = (self.device.queue(), ptr::null_mut());
        // SAFETY: the buffer is live, and the driver checks the range.
        let event = unsafe {
            queue::enqueue_map_buffer(
                on,
                self.object,
                CL_TRUE,
                flags,
                bytes.start,
                bytes.len(),
                &mut mapped,
                0,
                ptr::null(),
            )
        };
        self.event("map a buffer", event).map(|_| mapped.cast())
    }

    fn event(self, operation: &str, event: std::result::Result<cl_event, i32>) -> Result<Event> {
        event.map(Event::new).map_err(self.device.failed(operation))
    }
}

/// # Safety
///
/// `mapped` came from [`Memory::map`] on this buffer and queue, and is not used again.
pub(super) unsafe fn unmap(
    on: &queue::CommandQueue,
    object: cl_mem,
    mapped: *mut u8,
) -> opencl3::Result<Event> {
    // SAFETY: the caller vouches for the pointer.
    unsafe { on.enqueue_unmap_mem_object(object, mapped.cast(), &[]) }
}
