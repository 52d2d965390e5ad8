//! The driver's program object.

use std::ffi::CString;

use opencl3::error_codes::{
    CL_BUILD_PROGRAM_FAILURE, CL_INVALID_BUILD_OPTIONS, CL_INVALID_KERNEL_NAME,
};
use opencl3::kernel::{self, Kernel};
use opencl3::program::{self, CL_PROGRAM_BINARIES, CL_PROGRAM_BUILD_LOG, CL_PROGRAM_DEVICES};
use opencl3::types::cl_program;

use crate::{Device, Error, Result};

const OPERATION: &str = "build a program";

/// One reference to a program that is built for one device.
pub(super) struct Object {
    raw: cl_program,
    pub(super) device: Device,
}

// SAFETY: OpenCL's calls on program objects are thread-safe (API specification, appendix A).
unsafe impl Send for Object {}
// SAFETY: as for `Send`.
unsafe impl Sync for Object {}

impl Object {
    /// [`Error::Build`] holds the driver's log as it is.
    pub(super) fn from_source(device: &Device, text: &str, options: &str) -> Result<Self> {
        let raw = {
            let _alone = device.info().driver.alone();
            program::create_program_with_source(device.raw_context().get(), &[text])
        };
        Self { raw: raw.map_err(device.failed(OPERATION))?, device: device.clone() }.build(options)
    }

    /// `binary` is what [`Self::binary`] gave on this device and driver.
    pub(super) fn from_binary(device: &Device, binary: &[u8], options: &str) -> Result<Self> {
        let (context, id) = (device.raw_context().get(), device.info().raw().id());
        let raw = {
            let _alone = device.info().driver.alone();
            // SAFETY: the device is in the context, and there is one binary for it.
            unsafe { program::create_program_with_binary(context, &[id], &[binary]) }
        };
        Self { raw: raw.map_err(device.failed(OPERATION))?, device: device.clone() }.build(options)
    }

    fn build(self, options: &str) -> Result<Self> {
        let options = CString::new(options).expect("a unit's options hold no NUL");
        let id = self.device.info().raw().id();
        let status = {
            let _alone = self.device.info().driver.alone();
            program::build_program(self.raw, &[id], &options, None, std::ptr::null_mut())
        };
        match status {
            Ok(()) => Ok(self),
            Err(CL_BUILD_PROGRAM_FAILURE | CL_INVALID_BUILD_OPTIONS) => {
                Err(Error::Build { device: self.device.info().name().into(), log: self.log() })
            }
            Err(code) => Err(self.device.failed(OPERATION)(code)),
        }
    }

    pub(super) fn get(&self) -> cl_program {
        self.raw
    }

    pub(super) fn log(&self) -> String {
        let id = self.device.info().raw().id();
        let log = program::get_program_build_info(self.raw, id, CL_PROGRAM_BUILD_LOG);
        log.map(String::from).unwrap_or_default()
    }

    /// The built program as bytes, if the driver gives any.
    pub(super) fn binary(&self) -> Option<Vec<u8>> {
        let ask = |what| program::get_program_info(self.raw, what).ok();
        let id = self.device.info().raw().id() as isize;
        let index =
            Vec::<isize>::from(ask(CL_PROGRAM_DEVICES)?).iter().position(|&each| each == id)?;
        let binary = Vec::<Vec<u8>>::from(ask(CL_PROGRAM_BINARIES)?).into_iter().nth(index)?;
        (!binary.is_empty()).then_some(binary)
    }

    /// The kernels that its sources define.
    pub(super) fn kernel_names(&self) -> Vec<String> {
        let names = program::get_program_info(self.raw, program::CL_PROGRAM_KERNEL_NAMES);
        names.map(String::from).unwrap_or_default().split_terminator(';').map(Into::into).collect()
    }

    /// A new kernel object, or `None` if no source defines a kernel of that name.
    pub(super) fn kernel(&self, name: &str) -> Result<Option<Kernel>> {
        let Ok(c_name) = CString::new(name) else { return Ok(None) };
        let _alone = self.device.info().driver.alone();
        match kernel::create_kernel(self.raw, &c_name) {
            Ok(kernel) => Ok(Some(Kernel::new(kernel))),
            Err(CL_INVALID_KERNEL_NAME) => Ok(None),
            Err(code) => Err(self.device.failed(format_args!("find the kernel `{name}`"))(code)),
        }
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        let _alone = self.device.info().driver.alone();
        // SAFETY: this owns the reference, and nothing uses it again.
        _ = unsafe { program::release_program(self.raw) };
    }
}
