//! The driver's event for one command.

use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use opencl3::event::{self, CL_COMPLETE, CL_EVENT_COMMAND_EXECUTION_STATUS};
use opencl3::event::{CL_PROFILING_COMMAND_END, CL_PROFILING_COMMAND_START};
use opencl3::types::cl_event;

use crate::driver::Driver;

/// What the driver returns, if it is not success.
pub(crate) type Status<T> = Result<T, i32>;

/// A wait polls without pause for this long, since a sleep would outlast most commands.
const PATIENCE: Duration = Duration::from_millis(2);
/// After that, each sleep is this small a part of the wait so far, up to the longest.
const SLEEP_DIVISOR: u32 = 64;
const LONGEST_SLEEP: Duration = Duration::from_millis(1);

#[derive(Clone)]
pub(crate) struct Completion(Arc<Owned>);

struct Owned {
    raw: cl_event,
    driver: Driver,
}

// SAFETY: OpenCL's calls on events are thread-safe (API specification, appendix A).
unsafe impl Send for Owned {}
// SAFETY: as for `Send`.
unsafe impl Sync for Owned {}

impl Completion {
    /// # Safety
    ///
    /// `raw` is a reference to an event, which this takes over.
    pub(super) unsafe fn new(raw: cl_event, driver: Driver) -> Self {
        Self(Arc::new(Owned { raw, driver }))
    }

    pub(crate) fn get(&self) -> cl_event {
        self.0.raw
    }

    /// An error means that the command failed.
    pub(crate) fn is_done(&self) -> Status<bool> {
        let _alone = self.0.driver.alone();
        match i32::from(event::get_event_info(self.get(), CL_EVENT_COMMAND_EXECUTION_STATUS)?) {
            code @ ..0 => Err(code),
            status => Ok(status == CL_COMPLETE),
        }
    }

    /// Waits in the driver's own way, which may keep a core busy.
    pub(crate) fn wait(&self) -> Status<()> {
        let _alone = self.0.driver.alone();
        event::wait_for_events(&[self.get()])
    }

    /// Its queue must have been flushed.
    pub(super) fn sleep_until_done(&self) -> Status<()> {
        let start = Instant::now();
        while !self.is_done()? {
            let waited = start.elapsed();
            if waited > PATIENCE {
                thread::sleep(LONGEST_SLEEP.min(waited / SLEEP_DIVISOR));
            }
        }
        Ok(())
    }

    /// How long a finished command of a timed queue ran, by the device's clock.
    pub(crate) fn duration(&self) -> Status<Duration> {
        let _alone = self.0.driver.alone();
        let clock = |moment| event::get_event_profiling_info(self.get(), moment).map(u64::from);
        let (start, end) = (clock(CL_PROFILING_COMMAND_START)?, clock(CL_PROFILING_COMMAND_END)?);
        Ok(Duration::from_nanos(end.saturating_sub(start)))
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        let _alone = self.driver.alone();
        // SAFETY: this owns the reference, and nothing uses it again.
        _ = unsafe { event::release_event(self.raw) };
    }
}
