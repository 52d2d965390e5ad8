//! [`Program`] itself: a built program, and what it knows of its kernels.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Mutex;

use opencl3::kernel::Kernel;
use opencl3::types::cl_program;
use skc_codegen::__private::{Definitions, LastModule, Unit};

use super::arguments::Held;
use super::groups::WorkGroupSizes;
use super::object::Object;
use super::times::{Tally, Times};
use crate::{Device, ErrorKind, Result, lock};

/// Kernels that were built together with their prototypes. Threads may share it.
pub struct Program {
    /// Each kernel that a header declares, by its signature's fingerprint.
    pub(super) declared: BTreeMap<u64, Declared>,
    pub(super) definitions: Definitions,
    object: Object,
    log: String,
}

pub(super) struct Declared {
    pub(super) name: String,
    /// Made at the first launch. Setting arguments and queueing must not interleave, hence the lock.
    pub(super) prepared: Mutex<Option<Prepared>>,
}

/// A kernel object whose parameters fit the device.
pub(super) struct Prepared {
    pub(super) kernel: Kernel,
    /// The bytes of its own `local` variables.
    pub(super) own_local_size: usize,
    pub(super) groups: WorkGroupSizes,
    pub(super) module: LastModule,
    pub(super) held: Held,
    pub(super) tally: Tally,
}

impl Program {
    pub(super) fn new(object: Object, log: String, unit: &Unit) -> Self {
        let declared = unit.kernels().map(|signature| {
            (
                signature.fingerprint,
                Declared { name: signature.name.clone(), prepared: Mutex::default() },
            )
        });
        let (declared, definitions) = (declared.collect(), unit.definitions());
        Self { declared, definitions, object, log }
    }

    /// The device that it was built for, whose queue [`launch`](Self::launch) uses.
    pub fn device(&self) -> &Device {
        &self.object.device
    }

    /// The compiler's warnings.
    pub fn log(&self) -> &str {
        &self.log
    }

    /// The work-groups that a kernel can have, by its name in C.
    pub fn work_group_sizes(&self, kernel: &str) -> Result<WorkGroupSizes> {
        let sizes = WorkGroupSizes::of(&self.raw_kernel(kernel)?, self.device().info());
        sizes.map_err(self.device().failed(format_args!("inspect `{kernel}`")))
    }

    /// Waits for the launches on [timed](Device::timed) queues, and sums them up for each kernel.
    ///
    /// ```text
    /// kernel  launches       total        mean     longest
    /// blur          64     12.41ms    193.91µs    240.06µs
    /// ```
    ///
    /// # Errors
    ///
    /// If there were none, and the program's own device is not timed either.
    pub fn times(&self) -> Result<Times> {
        const OPERATION: &str = "time the kernels";
        let mut times = Vec::new();
        for Declared { name, prepared } in self.declared.values() {
            if let Some(Prepared { tally, .. }) = &mut *lock(prepared) {
                times.push(tally.finish(name).map_err(self.device().failed(OPERATION))?);
            }
        }
        times.retain(|time| time.launches > 0);
        if times.is_empty() && !self.device().queue().is_timed {
            let reason = "its queue keeps no times; build the program for the `Device` that `Device::timed` returns";
            return Err(self.device().refused(ErrorKind::Unsupported, OPERATION, reason));
        }
        times.sort_by_key(|time| Reverse(time.total));
        Ok(Times(times))
    }

    /// The program underneath. It lives as long as this does.
    pub fn raw(&self) -> cl_program {
        self.object.get()
    }

    /// A new, unchecked kernel object, for what [`launch`](Self::launch) cannot express.
    pub fn raw_kernel(&self, name: &str) -> Result<Kernel> {
        self.object.kernel(name)?.ok_or_else(|| {
            let defined = self.object.kernel_names();
            let reason = if defined.iter().any(|defined| defined == name) {
                "the driver built it but cannot load it; on Oclgrind, try `-cl-opt-disable`".into()
            } else {
                format!("none of the program's sources defines it; they define {defined:?}")
            };
            let operation = format_args!("find the kernel `{name}`");
            self.device().refused(ErrorKind::Undeclared, operation, reason)
        })
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let kernels: Vec<&str> = self.declared.values().map(|declared| &*declared.name).collect();
        f.debug_struct("Program").field("device", self.device()).field("kernels", &kernels).finish()
    }
}
