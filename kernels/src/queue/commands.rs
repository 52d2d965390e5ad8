//! One command queue.

use std::ptr;
use std::sync::atomic::{AtomicBool, Ordering};

use cl3::OpenClRuntime;
use opencl3::command_queue::CommandQueue;
use opencl3::error_codes::{CL_SUCCESS, DLOPEN_FUNCTION_NOT_AVAILABLE};
use opencl3::types::{CL_FALSE, CL_TRUE, cl_bool, cl_command_queue, cl_event};

use super::completion::{Completion, Status};
use crate::driver::Driver;

/// An in-order queue.
pub(crate) struct Queue {
    raw: CommandQueue,
    pub(crate) driver: Driver,
    /// Whether the device notes when each command starts and ends.
    pub(crate) is_timed: bool,
    /// Whether it has been given a command since it was last seen to be idle.
    may_be_busy: AtomicBool,
}

impl Queue {
    pub(crate) fn new(raw: CommandQueue, driver: Driver, is_timed: bool) -> Self {
        Self { raw, driver, is_timed, may_be_busy: AtomicBool::new(false) }
    }

    pub(crate) fn raw(&self) -> &CommandQueue {
        &self.raw
    }

    /// Makes a call on cl3's function table, which gives `None` if the library lacks the function.
    /// opencl3 would ask for an event each time, and drivers charge a microsecond or two for one.
    #[inline]
    pub(crate) fn call(
        &self,
        call: impl FnOnce(&OpenClRuntime, cl_command_queue) -> Option<i32>,
    ) -> Status<()> {
        let _alone = self.driver.alone();
        match cl3::load_library().as_ref().ok().and_then(|opencl| call(opencl, self.raw.get())) {
            Some(CL_SUCCESS) => Ok(()),
            failure => Err(failure.unwrap_or(DLOPEN_FUNCTION_NOT_AVAILABLE)),
        }
    }

    /// Queues a command that does not block, and lets the device start on it. `enqueue` is given
    /// the place for the command's event, which is null unless one is wanted.
    #[inline]
    pub(crate) fn submit(
        &self,
        wants_event: bool,
        enqueue: impl FnOnce(&OpenClRuntime, cl_command_queue, *mut cl_event) -> Option<i32>,
    ) -> Status<Option<Completion>> {
        let mut event = ptr::null_mut();
        let place = if wants_event { &raw mut event } else { ptr::null_mut() };
        self.call(|opencl, queue| enqueue(opencl, queue, place))?;
        self.may_be_busy.store(true, Ordering::Relaxed);
        // The command is queued whatever this says, and the next wait reports a broken queue.
        if self.driver.needs_flush() {
            _ = self.flush();
        }
        // SAFETY: the driver has just made the event.
        Ok(wants_event.then(|| unsafe { Completion::new(event, self.driver) }))
    }

    /// The same, with its event.
    pub(crate) fn submit_with_event(
        &self,
        enqueue: impl FnOnce(&OpenClRuntime, cl_command_queue, *mut cl_event) -> Option<i32>,
    ) -> Status<Completion> {
        self.submit(true, enqueue).map(|event| event.expect("one was asked for"))
    }

    /// Queues a command, and returns once it is done. `enqueue` is given OpenCL's flag for blocking,
    /// and the place for the command's event.
    pub(crate) fn submit_and_wait(
        &self,
        enqueue: impl FnOnce(&OpenClRuntime, cl_command_queue, cl_bool, *mut cl_event) -> Option<i32>,
    ) -> Status<()> {
        if self.driver.returns_early() {
            let start = |opencl: &_, queue, event| enqueue(opencl, queue, CL_FALSE, event);
            return self.wait(&self.submit_with_event(start)?);
        }
        self.prepare_to_block()?;
        self.call(|opencl, queue| enqueue(opencl, queue, CL_TRUE, ptr::null_mut()))
    }

    pub(crate) fn flush(&self) -> Status<()> {
        self.call(|opencl, queue| opencl.clFlush(queue))
    }

    /// What completes once all that is queued now has.
    pub(crate) fn marker(&self) -> Status<Completion> {
        self.submit_with_event(|opencl, queue, event| {
            opencl.clEnqueueMarkerWithWaitList(queue, 0, ptr::null(), event)
        })
    }

    /// Holds back all later commands until an event of another queue is complete.
    pub(crate) fn wait_on_device(&self, other: &Completion) -> Status<()> {
        let wait = |opencl: &OpenClRuntime, queue, event| {
            opencl.clEnqueueBarrierWithWaitList(queue, 1, &other.get(), event)
        };
        self.submit(false, wait).map(drop)
    }

    /// Comes before a call that blocks. Where the driver would spin through the commands ahead of
    /// it, this sleeps through them first.
    pub(crate) fn prepare_to_block(&self) -> Status<()> {
        if !self.driver.spins() || !self.may_be_busy.load(Ordering::Relaxed) {
            return Ok(());
        }
        let marker = self.marker()?;
        self.may_be_busy.store(false, Ordering::Relaxed);
        self.wait(&marker)
    }

    /// Waits for one of this queue's commands.
    pub(crate) fn wait(&self, command: &Completion) -> Status<()> {
        if self.driver.spins() {
            self.flush()?;
            command.sleep_until_done()?;
        }
        command.wait()
    }

    pub(crate) fn finish(&self) -> Status<()> {
        if self.driver.returns_early() {
            return self.wait(&self.marker()?);
        }
        self.prepare_to_block()?;
        self.call(|opencl, queue| opencl.clFinish(queue))
    }
}

impl Drop for Queue {
    /// Some drivers crash if the process exits while they still work.
    fn drop(&mut self) {
        _ = self.finish();
    }
}
