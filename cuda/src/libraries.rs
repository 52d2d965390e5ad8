//! Asks whether NVIDIA's libraries are there, because cudarc panics at the first call if not.

use std::sync::{Arc, OnceLock};

use cudarc::driver::CudaContext;

use crate::error::{describe, failed};
use crate::{Error, Result};

const INSTALL: &str = "Install NVIDIA's driver for your GPU, and check it with `nvidia-smi`";

/// Whether the library of one of cudarc's `sys` modules can be called.
///
/// cudarc has `is_culib_present` only if it loads its libraries at run time, and another crate
/// cannot test for that feature. So the glob import hides the fallback exactly when it has.
macro_rules! is_present {
    ($library:ident) => {{
        #[allow(dead_code)]
        unsafe fn is_culib_present() -> bool {
            true
        }
        static ANSWER: OnceLock<bool> = OnceLock::new();
        *ANSWER.get_or_init(|| {
            #[allow(unused_imports)]
            use cudarc::$library::sys::*;
            // SAFETY: it loads NVIDIA's library, as cudarc's first call would.
            unsafe { is_culib_present() }
        })
    }};
}

/// Opens a GPU by its number, as `CudaContext::new` does, but never panics.
///
/// # Errors
///
/// [`Error::NoDevice`] says what to install if there is no driver, and how many GPUs there are if
/// this one is not among them.
pub fn context(ordinal: usize) -> Result<Arc<CudaContext>> {
    if !is_present!(driver) {
        return Err(Error::NoDevice(format!("cannot load the driver, libcuda. {INSTALL}")));
    }
    let count = CudaContext::device_count().map_err(|error| {
        Error::NoDevice(format!("the driver does not start: {}. {INSTALL}", describe(error)))
    })?;
    if ordinal >= count as usize {
        let numbers = format!("the driver shows {count}, and their numbers start at 0");
        return Err(Error::NoDevice(format!("there is no GPU number {ordinal}; {numbers}")));
    }
    CudaContext::new(ordinal).map_err(failed(format_args!("open GPU {ordinal}")))
}

pub(crate) fn require_nvrtc() -> Result<()> {
    if is_present!(nvrtc) { Ok(()) } else { Err(Error::NoNvrtc("NVRTC, CUDA's run-time compiler")) }
}
