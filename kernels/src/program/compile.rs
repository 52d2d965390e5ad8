//! The driver's compile and link steps.
//!
//! These call cl3's function table directly. In opencl3 0.12, `compile` passes several header names
//! wrongly, and `link` passes a program for its context and drops the log of a failed link.

use std::ffi::CString;
use std::ptr;

use opencl3::error_codes::{
    CL_BUILD_PROGRAM_FAILURE, CL_COMPILE_PROGRAM_FAILURE, CL_INVALID_BUILD_OPTIONS,
    CL_INVALID_COMPILER_OPTIONS, CL_INVALID_KERNEL_NAME, CL_LINK_PROGRAM_FAILURE, CL_SUCCESS,
};
use opencl3::kernel::{self, Kernel};
use opencl3::program::{self, CL_PROGRAM_BUILD_LOG};
use opencl3::types::cl_program;

use super::log;
use crate::{Device, Error, Result, driver};

const OPERATION: &str = "build a program";

/// A text that `#include` can find.
pub(super) struct File<'a> {
    /// What the compiler calls it.
    pub(super) name: String,
    /// What the user calls it.
    pub(super) shown_as: &'a str,
    pub(super) text: String,
}

impl<'a> File<'a> {
    pub(super) fn new(name: String, shown_as: &'a str, text: &str) -> Self {
        // The newline also keeps the length from being 0, which OpenCL reads as "up to a NUL".
        Self { name, shown_as, text: [text.trim_start_matches('\u{feff}'), "\n"].concat() }
    }
}

pub(super) struct Compiled {
    pub(super) program: Owned,
    pub(super) log: String,
}

/// One reference to a program object.
pub(super) struct Owned(cl_program);

// SAFETY: OpenCL's calls on program objects are thread-safe (API specification, appendix A).
unsafe impl Send for Owned {}
// SAFETY: as for `Send`.
unsafe impl Sync for Owned {}

impl Owned {
    fn from_source(device: &Device, text: &str) -> Result<Self> {
        program::create_program_with_source(device.raw_context().get(), &[text])
            .map(Self)
            .map_err(device.failed(OPERATION))
    }

    pub(super) fn get(&self) -> cl_program {
        self.0
    }

    fn log(&self, device: &Device) -> String {
        let log =
            program::get_program_build_info(self.0, device.info().raw().id(), CL_PROGRAM_BUILD_LOG);
        log.map(String::from).unwrap_or_default()
    }
}

impl Drop for Owned {
    fn drop(&mut self) {
        // SAFETY: this owns the reference, and nothing uses it again.
        _ = unsafe { program::release_program(self.0) };
    }
}

pub(super) fn build(
    device: &Device,
    unit: &str,
    files: &[File],
    options: &str,
) -> Result<Compiled> {
    let c_options = c_string(device, options)?;
    let names =
        files.iter().map(|file| c_string(device, &file.name)).collect::<Result<Vec<_>>>()?;
    let texts = files
        .iter()
        .map(|file| Owned::from_source(device, &file.text))
        .collect::<Result<Vec<_>>>()?;
    let name_pointers: Vec<_> = names.iter().map(|name| name.as_ptr()).collect();
    let text_pointers: Vec<_> = texts.iter().map(Owned::get).collect();
    let (name_list, text_list) = match files {
        [] => (ptr::null(), ptr::null()),
        _ => (name_pointers.as_ptr(), text_pointers.as_ptr()),
    };
    let (id, count, no_data) = (device.info().raw().id(), files.len() as u32, ptr::null_mut());

    let object = Owned::from_source(device, unit)?;
    let status = driver::call(|opencl| {
        opencl.clCompileProgram(
            object.0,
            1,
            &id,
            c_options.as_ptr(),
            count,
            text_list,
            name_list,
            None,
            no_data,
        )
    });
    let mut log = log::tidy(&object.log(device), files);
    let failure = |log| Error::Build { device: device.info().name().into(), log };
    match status {
        Ok(()) => {}
        Err(
            CL_COMPILE_PROGRAM_FAILURE
            | CL_BUILD_PROGRAM_FAILURE
            | CL_INVALID_COMPILER_OPTIONS
            | CL_INVALID_BUILD_OPTIONS,
        ) => {
            // Not every driver's log names an option that it refuses.
            if !options.is_empty() {
                log.extend(["the options were: ", options.trim(), "\n"]);
            }
            return Err(failure(log));
        }
        Err(code) => return Err(device.failed(OPERATION)(code)),
    }

    let (context, mut linked) = (device.raw_context().get(), None);
    let status = driver::call(|opencl| {
        let mut status = CL_SUCCESS;
        let program = opencl.clLinkProgram(
            context,
            1,
            &id,
            c"".as_ptr(),
            1,
            &object.0,
            None,
            no_data,
            &mut status,
        )?;
        linked = (!program.is_null()).then(|| Owned(program));
        Some(status)
    });
    match (status.err().unwrap_or(CL_SUCCESS), linked) {
        (CL_SUCCESS, Some(program)) => Ok(Compiled { program, log }),
        (CL_LINK_PROGRAM_FAILURE | CL_BUILD_PROGRAM_FAILURE, program) => {
            log.push_str(
                "linking failed; look for an undefined function, or a kernel with too many bytes of arguments\n",
            );
            log.extend(program.map(|program| program.log(device)));
            Err(failure(log))
        }
        (code, _) => Err(device.failed("link a program")(code)),
    }
}

impl Compiled {
    pub(super) fn kernel(&self, device: &Device, name: &str) -> Result<Kernel> {
        let operation = format_args!("find the kernel `{name}`");
        match kernel::create_kernel(self.program.0, &c_string(device, name)?) {
            Err(CL_INVALID_KERNEL_NAME) => {
                Err(device.refused(operation, "none of the program's sources defines it"))
            }
            other => other.map(Kernel::new).map_err(device.failed(operation)),
        }
    }
}

fn c_string(device: &Device, text: &str) -> Result<CString> {
    CString::new(text)
        .map_err(|_| device.refused(OPERATION, format_args!("{text:?} holds a NUL character")))
}
