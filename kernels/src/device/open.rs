//! [`Device`]: a context, and one of its queues.

use std::ffi::c_void;
use std::fmt;
use std::sync::{Arc, Mutex};

use opencl3::command_queue::{
    self, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, CL_QUEUE_PROFILING_ENABLE, CommandQueue,
};
use opencl3::context::{Context, context};
use opencl3::error_codes::ClError;

use super::discovery;
use super::info::DeviceInfo;
use crate::memory::Region;
use crate::queue::Queue;
use crate::{Error, ErrorKind, Result, error};

/// An open device: a context, and one in-order queue. Clones share both, and threads may too.
///
/// Commands run in the order in which they were queued, so a read sees each earlier launch.
#[derive(Clone)]
pub struct Device(Arc<Open>);

struct Open {
    info: Arc<DeviceInfo>,
    /// Pinned memory for large transfers. It grows on demand, and is then kept.
    staging: Mutex<Option<Region>>,
    queue: Arc<Queue>,
    context: Arc<Context>,
}

impl Device {
    /// Opens a device from [`Selector::list`](crate::Selector::list), with a new context and queue.
    pub fn open(info: &DeviceInfo) -> Result<Self> {
        info.check_usable()?;
        let context = Context::from_device(&info.raw()).map_err(info.failed("create a context"))?;
        Self::with_new_queue(Arc::new(info.clone()), Arc::new(context), false)
    }

    /// The same device with a queue of its own, whose commands can overlap with this one's.
    ///
    /// The two share buffers and programs. Commands that use one buffer still run in the order in
    /// which they were queued, whichever queues they are on.
    pub fn new_queue(&self) -> Result<Self> {
        Self::with_new_queue(self.0.info.clone(), self.0.context.clone(), self.0.queue.is_timed)
    }

    /// As [`new_queue`](Self::new_queue), but the device times each command, which costs about a
    /// microsecond. See [`Event::duration`](crate::Event::duration) and
    /// [`Program::times`](crate::Program::times).
    pub fn timed(&self) -> Result<Self> {
        Self::with_new_queue(self.0.info.clone(), self.0.context.clone(), true)
    }

    /// Works on a queue of your own, and in its context. You keep both.
    pub fn from_raw(queue: &CommandQueue) -> Result<Self> {
        const OPERATION: &str = "use a queue";
        let id = queue.device().map_err(error::failed(OPERATION, "its device"))?;
        let info = discovery::describe(id)?;
        info.check_usable()?;
        let properties = queue.properties().map_err(info.failed(OPERATION))?;
        if properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE != 0 {
            let reason =
                "it runs commands out of order, so reads could pass kernels; use an in-order queue";
            return Err(info.refused(ErrorKind::Unsupported, OPERATION, reason));
        }
        let raw_context = queue.context().map_err(info.failed(OPERATION))?;
        // SAFETY: `queue` keeps its context alive, and the wrapper releases what this retains.
        unsafe { context::retain_context(raw_context) }.map_err(info.failed(OPERATION))?;
        let context = Context::new(raw_context, &[id]);
        // SAFETY: likewise for the queue itself.
        unsafe { command_queue::retain_command_queue(queue.get()) }
            .map_err(info.failed(OPERATION))?;
        let queue = CommandQueue::new(queue.get(), queue.max_work_item_dimensions());
        let is_timed = properties & CL_QUEUE_PROFILING_ENABLE != 0;
        Ok(Self::new(Arc::new(info), Arc::new(context), queue, is_timed))
    }

    fn with_new_queue(
        info: Arc<DeviceInfo>,
        context: Arc<Context>,
        is_timed: bool,
    ) -> Result<Self> {
        let properties = if is_timed { CL_QUEUE_PROFILING_ENABLE } else { 0 };
        let queue = {
            let _alone = info.driver.alone();
            CommandQueue::create_default(&context, properties)
                .map_err(info.failed("create a queue"))?
        };
        Ok(Self::new(info, context, queue, is_timed))
    }

    fn new(
        info: Arc<DeviceInfo>,
        context: Arc<Context>,
        queue: CommandQueue,
        is_timed: bool,
    ) -> Self {
        let queue = Arc::new(Queue::new(queue, info.driver, is_timed));
        Self(Arc::new(Open { info, staging: Mutex::default(), queue, context }))
    }

    /// What the device is, and what it can do.
    pub fn info(&self) -> &DeviceInfo {
        &self.0.info
    }

    /// Waits for every command in this queue. A long wait sleeps.
    pub fn finish(&self) -> Result<()> {
        self.0.queue.finish().map_err(self.failed("finish the queued commands"))
    }

    /// The context underneath.
    pub fn raw_context(&self) -> &Context {
        &self.0.context
    }

    /// The queue underneath.
    pub fn raw_queue(&self) -> &CommandQueue {
        self.0.queue.raw()
    }

    pub(crate) fn queue(&self) -> &Arc<Queue> {
        &self.0.queue
    }

    pub(crate) fn staging(&self) -> &Mutex<Option<Region>> {
        &self.0.staging
    }

    /// Equal for the `Device`s that can use each other's buffers and programs.
    #[inline]
    pub(crate) fn home(&self) -> Home {
        Home(self.0.context.get().addr(), self.0.info.raw().id().addr())
    }

    /// Checks that one of the user's objects belongs to this device's context.
    pub(crate) fn check_context(
        &self,
        operation: &str,
        context: opencl3::Result<*mut c_void>,
    ) -> Result<()> {
        if context.map_err(self.failed(operation))? == self.0.context.get() {
            return Ok(());
        }
        let reason = "it belongs to another context; see `Device::from_raw`";
        Err(self.refused(ErrorKind::WrongDevice, operation, reason))
    }

    pub(crate) fn failed<E: Into<ClError>>(
        &self,
        operation: impl fmt::Display,
    ) -> impl FnOnce(E) -> Error {
        self.info().failed(operation)
    }

    pub(crate) fn refused(
        &self,
        kind: ErrorKind,
        operation: impl fmt::Display,
        reason: impl fmt::Display,
    ) -> Error {
        self.info().refused(kind, operation, reason)
    }
}

/// A context and a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Home(usize, usize);

impl fmt::Debug for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Device").field(&self.info().name()).finish()
    }
}
