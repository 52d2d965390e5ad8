//! NVRTC's calls. cudarc's safe layer gives neither a cubin nor the warnings of a build.

use std::ffi::{CString, c_char};

use cudarc::nvrtc::result::{self, NvrtcError};
use cudarc::nvrtc::sys::{self, nvrtcProgram, nvrtcResult};

use crate::libraries::require_nvrtc;
use crate::{Compiled, Error, Result};

/// NVRTC's program object.
struct Object(nvrtcProgram);

/// One of NVRTC's outputs: the function that gives its size, and the one that copies it.
struct Output(
    unsafe fn(nvrtcProgram, *mut usize) -> nvrtcResult,
    unsafe fn(nvrtcProgram, *mut c_char) -> nvrtcResult,
);

const LOG: Output = Output(sys::nvrtcGetProgramLogSize, sys::nvrtcGetProgramLog);
const CUBIN: Output = Output(sys::nvrtcGetCUBINSize, sys::nvrtcGetCUBIN);
const PTX: Output = Output(sys::nvrtcGetPTXSize, sys::nvrtcGetPTX);

/// Compiles to a cubin if the arguments name a real architecture, and otherwise to PTX.
///
/// [`Error::Build`] holds NVRTC's log as it is.
pub(crate) fn compile(text: &str, arguments: &[String]) -> Result<Compiled> {
    require_nvrtc()?;
    let has_nul = || Error::Build("a source or an option holds a NUL character".into());
    let text = CString::new(text).map_err(|_| has_nul())?;
    if arguments.iter().any(|argument| argument.contains('\0')) {
        return Err(has_nul());
    }
    let object = Object(result::create_program(&text, Some(c"skc")).map_err(broke_down)?);
    // SAFETY: the program is live, and so is its text.
    let status = unsafe { result::compile_program(object.0, arguments) };
    let log = String::from_utf8_lossy(&object.text(LOG)?).into_owned();
    match status {
        Ok(()) => {
            let cubin = object.bytes(CUBIN)?;
            Ok(Compiled { image: if cubin.is_empty() { object.text(PTX)? } else { cubin }, log })
        }
        Err(NvrtcError(nvrtcResult::NVRTC_ERROR_BUILTIN_OPERATION_FAILURE)) => {
            Err(Error::NoNvrtc("nvrtc-builtins, a library that comes with NVRTC"))
        }
        Err(error) if log.trim().is_empty() => Err(broke_down(error)),
        Err(_) => Err(Error::Build(log)),
    }
}

/// The compute capabilities that NVRTC compiles for, such as 90 for 9.0.
pub(crate) fn capabilities() -> Result<Vec<i32>> {
    require_nvrtc()?;
    let mut count = 0;
    // SAFETY: it writes one number.
    unsafe { sys::nvrtcGetNumSupportedArchs(&mut count) }.result().map_err(broke_down)?;
    let mut all = vec![0; count as usize];
    // SAFETY: it writes that many.
    unsafe { sys::nvrtcGetSupportedArchs(all.as_mut_ptr()) }.result().map_err(broke_down)?;
    Ok(all)
}

fn broke_down(NvrtcError(code): NvrtcError) -> Error {
    Error::Build(format!("NVRTC failed with {code:?}\n"))
}

impl Object {
    fn bytes(&self, Output(get_size, copy): Output) -> Result<Vec<u8>> {
        let mut size = 0;
        // SAFETY: the program is live.
        unsafe { get_size(self.0, &mut size) }.result().map_err(broke_down)?;
        let mut bytes = vec![0; size];
        if size > 0 {
            // SAFETY: there is room for the size that NVRTC gave.
            unsafe { copy(self.0, bytes.as_mut_ptr().cast()) }.result().map_err(broke_down)?;
        }
        Ok(bytes)
    }

    /// An output without the NUL that ends it.
    fn text(&self, output: Output) -> Result<Vec<u8>> {
        let mut bytes = self.bytes(output)?;
        bytes.pop_if(|last| *last == 0);
        Ok(bytes)
    }
}

impl Drop for Object {
    fn drop(&mut self) {
        // SAFETY: this owns the program, and nothing uses it again.
        _ = unsafe { result::destroy_program(self.0) };
    }
}
