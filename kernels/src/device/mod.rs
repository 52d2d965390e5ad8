//! Finding a device, and the context and queue that everything on it shares.

mod driver;
mod info;
mod menu;
mod selector;

use std::ffi::c_void;
use std::sync::Arc;
use std::{env, fmt};

use opencl3::command_queue::{self, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, CommandQueue};
use opencl3::context::{Context, context};
use opencl3::error_codes::ClError;
use opencl3::types::cl_command_queue;
use skc_types::__private::Handle;

pub(crate) use driver::Driver;
pub use info::{DeviceInfo, DeviceKind};
pub use selector::Selector;

use crate::buffer::HostMemory;
use crate::{Error, Result};

/// An open device: a context, and one in-order queue. Clones share both.
///
/// Commands run in the order in which they were queued, so a read sees each earlier launch.
#[derive(Clone)]
pub struct Device(Arc<Open>);

struct Open {
    info: DeviceInfo,
    host_memory: HostMemory,
    queue: Arc<CommandQueue>,
    context: Context,
}

impl Device {
    /// Opens the device that `SKC_DEVICE` names or, if that is unset, the best one there is.
    ///
    /// See [`Selector::query`] for what it can say. If nothing matches, that is an error.
    pub fn from_env() -> Result<Self> {
        let query = env::var_os("SKC_DEVICE").unwrap_or_default();
        Selector::new().query(&query.to_string_lossy()).select().map_err(|error| match error {
            Error::NoMatch { devices, .. } => {
                Error::NoMatch { wanted: format!("SKC_DEVICE={query:?}"), devices }
            }
            other => other,
        })
    }

    /// Opens a device from [`Selector::list`], with a new context and queue.
    pub fn open(info: &DeviceInfo) -> Result<Self> {
        info.check_byte_order()?;
        let context = Context::from_device(&info.raw()).map_err(info.failed("create a context"))?;
        let queue =
            CommandQueue::create_default(&context, 0).map_err(info.failed("create a queue"))?;
        Ok(Self::new(info.clone(), context, queue))
    }

    /// Works on a queue of your own, and in its context. You keep both.
    pub fn from_raw(queue: &CommandQueue) -> Result<Self> {
        const OPERATION: &str = "use a queue";
        let id = queue.device().map_err(info::failed(OPERATION, "its device"))?;
        let info = DeviceInfo::of(id)?;
        info.check_byte_order()?;
        if queue.properties().map_err(info.failed(OPERATION))?
            & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE
            != 0
        {
            let reason =
                "it runs commands out of order, so reads could pass kernels; use an in-order queue";
            return Err(info.refused(OPERATION, reason));
        }
        let raw_context = queue.context().map_err(info.failed(OPERATION))?;
        // SAFETY: `queue` keeps its context alive, and the wrapper releases what this retains.
        unsafe { context::retain_context(raw_context) }.map_err(info.failed(OPERATION))?;
        let context = Context::new(raw_context, &[id]);
        // SAFETY: likewise for the queue itself.
        unsafe { command_queue::retain_command_queue(queue.get()) }
            .map_err(info.failed(OPERATION))?;
        Ok(Self::new(
            info,
            context,
            CommandQueue::new(queue.get(), queue.max_work_item_dimensions()),
        ))
    }

    fn new(info: DeviceInfo, context: Context, queue: CommandQueue) -> Self {
        Self(Arc::new(Open {
            host_memory: HostMemory::new(&info),
            info,
            queue: Arc::new(queue),
            context,
        }))
    }

    /// What the device is, and what it can do.
    pub fn info(&self) -> &DeviceInfo {
        &self.0.info
    }

    /// Waits for every queued command.
    pub fn finish(&self) -> Result<()> {
        self.0.queue.finish().map_err(self.info().failed("finish the queued commands"))
    }

    /// The context underneath.
    pub fn raw_context(&self) -> &Context {
        &self.0.context
    }

    /// The queue underneath.
    pub fn raw_queue(&self) -> &CommandQueue {
        &self.0.queue
    }

    pub(crate) fn queue(&self) -> cl_command_queue {
        self.0.queue.get()
    }

    pub(crate) fn shared_queue(&self) -> Arc<CommandQueue> {
        Arc::clone(&self.0.queue)
    }

    pub(crate) fn host_memory(&self) -> &HostMemory {
        &self.0.host_memory
    }

    pub(crate) fn handle(&self, object: *mut c_void) -> Handle {
        Handle { object, queue: self.queue(), size: 0, image: None }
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
        Err(self.refused(operation, "it belongs to another context; see `Device::from_raw`"))
    }

    pub(crate) fn failed<E: Into<ClError>>(
        &self,
        operation: impl fmt::Display,
    ) -> impl FnOnce(E) -> Error {
        self.info().failed(operation)
    }

    pub(crate) fn refused(&self, operation: impl fmt::Display, reason: impl fmt::Display) -> Error {
        self.info().refused(operation, reason)
    }
}

impl Drop for Open {
    /// Some drivers crash if the process exits while they still work.
    fn drop(&mut self) {
        _ = self.queue.finish();
    }
}

impl fmt::Debug for Device {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Device").field(&self.info().name()).finish()
    }
}
