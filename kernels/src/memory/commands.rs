//! The driver's commands on a buffer's bytes.

use std::ops::Range;
use std::ptr;

use cl3::OpenClRuntime;
use opencl3::error_codes::CL_SUCCESS;
use opencl3::types::{CL_FALSE, cl_bool, cl_command_queue, cl_event, cl_mem_flags};

use super::object::MemoryObject;
use crate::queue::{Completion, Queue, Status};
use crate::{Device, Result};

/// The largest pattern that `clEnqueueFillBuffer` takes. It must be a power of two as well.
const MAX_PATTERN: usize = 128;
const NO_EVENTS: *const cl_event = ptr::null();

/// A buffer object, and the device whose queue takes the commands.
#[derive(Clone, Copy)]
pub(crate) struct Memory<'a> {
    pub(crate) device: &'a Device,
    pub(crate) object: &'a MemoryObject,
}

/// Which way a transfer goes, and the host's end of it.
#[derive(Clone, Copy)]
pub(crate) enum Host {
    Source(*const u8),
    Target(*mut u8),
}

impl Memory<'_> {
    /// Blocks until the host's bytes are free again.
    ///
    /// # Safety
    ///
    /// The host has `bytes.len()` bytes. Nothing changes a source meanwhile, or uses a target.
    pub(crate) unsafe fn transfer(self, bytes: Range<usize>, host: Host) -> Result<()> {
        // SAFETY: the caller vouches for the host, and the command is complete when this returns.
        let transfer = |opencl: &_, on, blocks, event| unsafe {
            self.enqueue_transfer(opencl, on, blocks, bytes, host, event)
        };
        self.device.queue().submit_and_wait(transfer).map_err(self.device.failed(host.operation()))
    }

    /// # Safety
    ///
    /// As for [`Self::transfer`], until the command is complete.
    pub(crate) unsafe fn start_transfer(
        self,
        bytes: Range<usize>,
        host: Host,
    ) -> Result<Completion> {
        let queue = self.device.queue();
        let started = if bytes.is_empty() {
            queue.marker()
        } else {
            // SAFETY: the caller vouches for the host, and the queue for the event's place.
            queue.submit_with_event(|opencl, on, event| unsafe {
                self.enqueue_transfer(opencl, on, CL_FALSE, bytes, host, event)
            })
        };
        started.map_err(self.device.failed(host.operation()))
    }

    /// # Safety
    ///
    /// As for [`Self::start_transfer`], and `event` is null or has room for an event.
    unsafe fn enqueue_transfer(
        self,
        opencl: &OpenClRuntime,
        on: cl_command_queue,
        blocks: cl_bool,
        bytes: Range<usize>,
        host: Host,
        event: *mut cl_event,
    ) -> Option<i32> {
        let (object, start, len) = (self.object.get(), bytes.start, bytes.len());
        match host {
            Host::Source(source) => opencl.clEnqueueWriteBuffer(
                on,
                object,
                blocks,
                start,
                len,
                source.cast(),
                0,
                NO_EVENTS,
                event,
            ),
            Host::Target(target) => opencl.clEnqueueReadBuffer(
                on,
                object,
                blocks,
                start,
                len,
                target.cast(),
                0,
                NO_EVENTS,
                event,
            ),
        }
    }

    /// The driver checks the ranges, and that they do not overlap.
    pub(crate) fn copy(
        self,
        start: usize,
        source: &MemoryObject,
        bytes: Range<usize>,
    ) -> Result<()> {
        if bytes.is_empty() {
            return Ok(());
        }
        let (from, to) = (source.get(), self.object.get());
        let copy = |opencl: &OpenClRuntime, on, event| {
            opencl.clEnqueueCopyBuffer(
                on,
                from,
                to,
                bytes.start,
                start,
                bytes.len(),
                0,
                NO_EVENTS,
                event,
            )
        };
        self.device
            .queue()
            .submit(false, copy)
            .map(drop)
            .map_err(self.device.failed("copy between buffers"))
    }

    pub(crate) fn zero(self, size: usize) -> Result<()> {
        // Some drivers copy the pattern one at a time, so the widest that fits is the quickest.
        let width = 1 << size.trailing_zeros().min(MAX_PATTERN.ilog2());
        // SAFETY: the pattern has `MAX_PATTERN` bytes.
        unsafe { self.fill(0..size, [0; MAX_PATTERN].as_ptr(), width) }
    }

    /// # Safety
    ///
    /// `pattern` has `width` bytes.
    pub(crate) unsafe fn fill(
        self,
        bytes: Range<usize>,
        pattern: *const u8,
        width: usize,
    ) -> Result<()> {
        let Range { start, end } = bytes;
        if bytes.is_empty() {
            return Ok(());
        }
        if width.is_power_of_two() && width <= MAX_PATTERN && (start | end) % width == 0 {
            // The driver copies the pattern before it returns.
            let fill = |opencl: &OpenClRuntime, on, event| {
                opencl.clEnqueueFillBuffer(
                    on,
                    self.object.get(),
                    pattern.cast(),
                    width,
                    start,
                    bytes.len(),
                    0,
                    NO_EVENTS,
                    event,
                )
            };
            return self
                .device
                .queue()
                .submit(false, fill)
                .map(drop)
                .map_err(self.device.failed("fill a buffer"));
        }
        // Write the pattern once, then keep doubling what is there.
        let mut filled = width.min(bytes.len());
        // SAFETY: the pattern has that many bytes.
        unsafe { self.transfer(start..start + filled, Host::Source(pattern)) }?;
        while filled < bytes.len() {
            let more = filled.min(bytes.len() - filled);
            self.copy(start + filled, self.object, start..start + more)?;
            filled += more;
        }
        Ok(())
    }

    /// Waits until the bytes can be reached from the host, where they stay until [`unmap`].
    pub(crate) fn map(self, bytes: Range<usize>, access: cl_mem_flags) -> Result<*mut u8> {
        let (object, start, len) = (self.object.get(), bytes.start, bytes.len());
        let (mut mapped, mut status) = (ptr::null_mut(), CL_SUCCESS);
        let map = |opencl: &OpenClRuntime, on, blocks, event| {
            mapped = opencl.clEnqueueMapBuffer(
                on,
                object,
                blocks,
                access,
                start,
                len,
                0,
                NO_EVENTS,
                event,
                &mut status,
            )?;
            Some(status)
        };
        self.device.queue().submit_and_wait(map).map_err(self.device.failed("map a buffer"))?;
        Ok(mapped.cast())
    }
}

/// # Safety
///
/// `mapped` came from [`Memory::map`] on this object, and is not used again.
pub(crate) unsafe fn unmap(queue: &Queue, object: &MemoryObject, mapped: *mut u8) -> Status<()> {
    let unmap = |opencl: &OpenClRuntime, on, event| {
        opencl.clEnqueueUnmapMemObject(on, object.get(), mapped.cast(), 0, NO_EVENTS, event)
    };
    queue.submit(false, unmap).map(drop)
}

impl Host {
    fn operation(self) -> &'static str {
        match self {
            Self::Source(_) => "write to a buffer",
            Self::Target(_) => "read a buffer",
        }
    }
}
