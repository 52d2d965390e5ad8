//! Building programs with their headers, and launching their kernels.

mod builder;
mod cache;
mod compile;
mod launch;
mod object;
mod range;

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Mutex;

use opencl3::kernel::Kernel;
use opencl3::types::cl_program;
use skc_codegen::__private::{Definitions, Unit};

pub use builder::ProgramBuilder;
pub use range::NdRange;

use self::object::Object;
use crate::{Device, Result};

/// Kernels that were built together with their prototypes. Threads may share it.
pub struct Program {
    /// Each kernel that a header declares, by its signature's fingerprint.
    declared: BTreeMap<u64, Declared>,
    definitions: Definitions,
    /// The address of each module's exports that have been found among the definitions.
    agreeing_modules: Mutex<Vec<usize>>,
    object: Object,
    log: String,
}

struct Declared {
    name: String,
    /// Made at the first launch. Setting arguments and queueing must not interleave, hence the lock.
    kernel: Mutex<Option<launch::Prepared>>,
}

impl Program {
    /// Starts a program for one device.
    pub fn builder(device: &Device) -> ProgramBuilder {
        ProgramBuilder::new(device)
    }

    fn new(object: Object, log: String, unit: &Unit) -> Self {
        let declared = unit.kernels().map(|signature| {
            (
                signature.fingerprint,
                Declared { name: signature.name.clone(), kernel: Mutex::default() },
            )
        });
        let (declared, definitions) = (declared.collect(), unit.definitions());
        Self { declared, definitions, agreeing_modules: Mutex::default(), object, log }
    }

    /// The compiler's warnings.
    pub fn log(&self) -> &str {
        &self.log
    }

    /// The program underneath. It lives as long as this does.
    pub fn raw(&self) -> cl_program {
        self.object.get()
    }

    /// A new, unchecked kernel object, for what [`launch`](Self::launch) cannot express.
    pub fn raw_kernel(&self, name: &str) -> Result<Kernel> {
        self.object.kernel(name)?.ok_or_else(|| {
            let operation = format_args!("find the kernel `{name}`");
            self.object.device.refused(operation, "none of the program's sources defines it")
        })
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kernels: Vec<&str> = self.declared.values().map(|declared| &*declared.name).collect();
        f.debug_struct("Program")
            .field("device", &self.object.device)
            .field("kernels", &kernels)
            .finish()
    }
}
