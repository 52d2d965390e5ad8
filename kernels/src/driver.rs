//! Calls that go straight to cl3's function table. opencl3 asks for an event with every command,
//! and drivers charge a microsecond or two for each.

use std::ptr;

use cl3::OpenClRuntime;
use opencl3::error_codes::{CL_SUCCESS, DLOPEN_FUNCTION_NOT_AVAILABLE};
use opencl3::kernel::Kernel;

use crate::Device;

/// Makes a call that returns a status, or `None` if the library lacks the function.
#[inline]
pub(crate) fn call(function: impl FnOnce(&OpenClRuntime) -> Option<i32>) -> Result<(), i32> {
    match cl3::load_library().as_ref().ok().and_then(function) {
        Some(CL_SUCCESS) => Ok(()),
        failure => Err(failure.unwrap_or(DLOPEN_FUNCTION_NOT_AVAILABLE)),
    }
}

/// Queues a kernel.
///
/// # Safety
///
/// The kernel's arguments are set, and it has no undefined behaviour with them. `local` has as
/// many dimensions as `global`.
pub(crate) unsafe fn enqueue(
    device: &Device,
    kernel: &Kernel,
    global: &[usize],
    local: Option<&[usize]>,
) -> Result<(), i32> {
    let (dimensions, local) = (global.len() as u32, local.map_or(ptr::null(), <[usize]>::as_ptr));
    let (no_offset, no_events, no_event) = (ptr::null(), ptr::null(), ptr::null_mut());
    call(|opencl| {
        opencl.clEnqueueNDRangeKernel(
            device.queue(),
            kernel.get(),
            dimensions,
            no_offset,
            global.as_ptr(),
            local,
            0,
            no_events,
            no_event,
        )
    })
}
