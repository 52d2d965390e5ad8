//! [`Event`], for waiting on one command and for timing it.

use std::fmt;
use std::time::Duration;

use opencl3::types::cl_event;

use crate::queue::Completion;
use crate::{Device, ErrorKind, Result};

/// A launch or a transfer that has been queued. Dropping it neither waits nor cancels.
#[derive(Clone)]
pub struct Event {
    pub(crate) completion: Completion,
    pub(crate) device: Device,
}

impl Event {
    /// Waits until the command is done. A long wait sleeps.
    pub fn wait(&self) -> Result<()> {
        self.device.queue().wait(&self.completion).map_err(self.device.failed("finish a command"))
    }

    /// Whether the command is done, without waiting for it.
    pub fn is_done(&self) -> Result<bool> {
        let status = self.device.queue().flush().and_then(|()| self.completion.is_done());
        status.map_err(self.device.failed("finish a command"))
    }

    /// Waits, and then says how long the command ran by the device's own clock.
    ///
    /// # Errors
    ///
    /// Unless it was queued on a [timed](Device::timed) device.
    pub fn duration(&self) -> Result<Duration> {
        const OPERATION: &str = "time a command";
        if !self.device.queue().is_timed {
            let reason = "its queue keeps no times; use the `Device` that `Device::timed` returns";
            return Err(self.device.refused(ErrorKind::Unsupported, OPERATION, reason));
        }
        self.wait()?;
        self.completion.duration().map_err(self.device.failed(OPERATION))
    }

    /// The event underneath. It lives as long as this does.
    pub fn raw(&self) -> cl_event {
        self.completion.get()
    }
}

impl fmt::Debug for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Event").field("device", &self.device).finish_non_exhaustive()
    }
}
