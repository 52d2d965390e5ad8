//! Building programs with their headers, and launching their kernels.

mod builder;
mod compile;
mod launch;
mod log;
mod prototypes;
mod range;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Mutex;

use opencl3::kernel::Kernel;
use opencl3::types::cl_program;

pub use builder::ProgramBuilder;
pub use range::NdRange;

use self::compile::Compiled;
use crate::{Device, Result};

/// Kernels that were built together with their prototypes. Threads may share it.
pub struct Program {
    /// Each kernel that a header declares, by its signature's fingerprint.
    declared: BTreeMap<u64, Declared>,
    compiled: Compiled,
    device: Device,
}

struct Declared {
    name: String,
    /// Made at the first launch. Setting arguments and queueing must not interleave, hence the lock.
    kernel: Mutex<Option<launch::Prepared>>,
}

impl Program {
    /// Starts a program for one device.
    pub fn builder<'a>(device: &Device) -> ProgramBuilder<'a> {
        ProgramBuilder::new(device)
    }

    /// The compiler's warnings.
    pub fn log(&self) -> &str {
        &self.compiled.log
    }

    /// The program underneath. It lives as long as this does.
    pub fn raw(&self) -> cl_program {
        self.compiled.program.get()
    }

    /// A new, unchecked kernel object, for what [`launch`](Self::launch) cannot express.
    pub fn raw_kernel(&self, name: &str) -> Result<Kernel> {
        self.compiled.kernel(&self.device, name)
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kernels: Vec<&str> = self.declared.values().map(|declared| &*declared.name).collect();
        f.debug_struct("Program").field("device", &self.device).field("kernels", &kernels).finish()
    }
}
