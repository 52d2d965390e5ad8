//! Checks a call against the program, and queues it.

use std::ptr;

use opencl3::error_codes::{CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_WORK_ITEM_SIZE};
use opencl3::kernel::Kernel;
use skc_types::__private::{self as description, HandOver, Parameter, call_parts};
use skc_types::{Arguments, Call};

use super::arguments::{self, Binder, check_arguments_fit, check_local_size};
use super::built::{Declared, Prepared, Program};
use super::groups::WorkGroupSizes;
use super::range::{Grid, NdRange};
use crate::queue::{Completion, Status};
use crate::{Device, Error, ErrorKind, Event, Result, lock};

impl Program {
    /// Queues a kernel, and returns without waiting for it. An empty range does nothing.
    ///
    /// The call's buffers may be read or dropped at once: a read waits for the kernel, and the
    /// driver frees a buffer only after its last use.
    ///
    /// # Safety
    ///
    /// With these arguments and this range the kernel must have no undefined behaviour. Above all
    /// it must stay inside its buffers, for on a CPU device they are in this process's memory.
    /// Running the program on Oclgrind, a simulated device, reports each access that does not.
    ///
    /// # Errors
    ///
    /// If the program has no such kernel or was built with other definitions, a buffer belongs to
    /// another [`Device`], or the arguments or the range exceed the device's limits.
    pub unsafe fn launch<const N: usize>(
        &self,
        range: impl Into<NdRange<N>>,
        call: Call<'_, impl Arguments>,
    ) -> Result<()> {
        let (signature, arguments) = call_parts(&call);
        let launch = Launch { program: self, device: self.device(), signature };
        // SAFETY: the caller vouches for the kernel.
        unsafe { launch.run(range.into().grid(), arguments, false) }.map(drop)
    }

    /// As [`launch`](Self::launch), on any [queue](Device::new_queue) of the program's device, and
    /// with an event to wait on.
    ///
    /// # Safety
    ///
    /// As for `launch`.
    pub unsafe fn start<const N: usize>(
        &self,
        queue: &Device,
        range: impl Into<NdRange<N>>,
        call: Call<'_, impl Arguments>,
    ) -> Result<Event> {
        let (signature, arguments) = call_parts(&call);
        let launch = Launch { program: self, device: queue, signature };
        if queue.home() != self.device().home() {
            let reason =
                "the program was built for another `Device`; make the queue with its `new_queue`";
            return Err(launch.refused(ErrorKind::WrongDevice, reason.into()));
        }
        // SAFETY: the caller vouches for the kernel.
        let completion = match unsafe { launch.run(range.into().grid(), arguments, true) }? {
            Some(completion) => completion,
            None => queue.queue().marker().map_err(|code| launch.failed(code))?,
        };
        Ok(Event { completion, device: queue.clone() })
    }
}

struct Launch<'a> {
    program: &'a Program,
    device: &'a Device,
    signature: &'static description::Kernel,
}

impl Launch<'_> {
    /// There is no event for an empty range.
    ///
    /// # Safety
    ///
    /// As for [`Program::launch`].
    unsafe fn run(
        &self,
        grid: Grid,
        arguments: &dyn HandOver,
        wants_event: bool,
    ) -> Result<Option<Completion>> {
        let declared = self.declared()?;
        let mut slot = lock(&declared.prepared);
        let prepared = match &mut *slot {
            Some(prepared) => prepared,
            empty => empty.insert(self.prepare()?),
        };
        let verdict = self.program.definitions.check_module(self.signature, &prepared.module);
        verdict.map_err(|reason| self.refused(ErrorKind::Undeclared, reason))?;

        let Prepared { kernel, own_local_size, groups, held, tally, .. } = prepared;
        let mut binder = Binder::new(self.device, self.signature, kernel, held, *own_local_size);
        let (mut parameters, mut outcome) = ((0..).zip(self.signature.parameters), Ok(()));
        arguments.for_each(&mut |argument| {
            if let (Ok(()), Some((index, parameter))) = (&outcome, parameters.next()) {
                // SAFETY: a call hands over an argument for each parameter in turn.
                outcome = unsafe { binder.set(index, parameter, argument) };
            }
        });
        outcome?;
        if grid.global.contains(&0) {
            return Ok(None);
        }

        let grid = groups
            .fit(grid, self.device.info())
            .map_err(|reason| self.refused(ErrorKind::WorkSize, reason))?;
        let is_timed = self.device.queue().is_timed;
        // SAFETY: every argument is set to a value of its type; the caller vouches for the rest.
        let queued = unsafe { enqueue(self.device, kernel, grid, wants_event || is_timed) };
        binder.completion =
            queued.map_err(|code| self.explain(code, groups, grid, binder.constant_size))?;
        if let Some(completion) = binder.completion.as_ref().filter(|_| is_timed) {
            tally.add(self.device.queue(), completion.clone());
        }
        Ok(binder.completion.clone())
    }

    fn declared(&self) -> Result<&Declared> {
        self.program.declared.get(&self.signature.fingerprint).ok_or_else(|| {
            let reason = self.program.definitions.why_undeclared(self.signature);
            self.refused(ErrorKind::Undeclared, reason)
        })
    }

    fn prepare(&self) -> Result<Prepared> {
        let info = self.device.info();
        let needs_fp64 =
            |parameter: &Parameter| parameter.passing.ty().is_some_and(|ty| ty.needs_fp64());
        if !info.has_fp64() && self.signature.parameters.iter().any(needs_fp64) {
            return Err(self.refused(
                ErrorKind::Unsupported,
                "it takes doubles, which this device lacks".into(),
            ));
        }
        check_arguments_fit(self.device, self.signature)?;
        let kernel = self.program.raw_kernel(self.signature.item.name)?;
        let own_local_size = kernel
            .get_local_mem_size(info.raw().id())
            .map_err(|error| self.failed(error.0))? as usize;
        check_local_size(self.device, self.signature, own_local_size)?;
        let groups = WorkGroupSizes::of(&kernel, info).map_err(|error| self.failed(error.0))?;
        let (module, held, tally) = Default::default();
        Ok(Prepared { kernel, own_local_size, groups, module, held, tally })
    }

    /// Says why the driver refused a launch, where its code does not.
    #[cold]
    fn explain(
        &self,
        code: i32,
        groups: &WorkGroupSizes,
        grid: Grid,
        constant_size: usize,
    ) -> Error {
        let limit = self.device.info().max_constant_size();
        match code {
            CL_INVALID_WORK_GROUP_SIZE | CL_INVALID_WORK_ITEM_SIZE => {
                self.refused(ErrorKind::WorkSize, groups.rules(grid))
            }
            _ if constant_size > limit => {
                let reason = format!(
                    "its `Constant` arguments take {constant_size} bytes together and the device \
                     allows {limit}; declare some as `&[T]`"
                );
                self.refused(ErrorKind::TooLarge, reason)
            }
            _ => self.failed(code),
        }
    }

    fn refused(&self, kind: ErrorKind, reason: String) -> Error {
        arguments::refused(self.device, self.signature, kind, reason)
    }

    fn failed(&self, code: i32) -> Error {
        self.device.failed(format_args!("launch `{}`", self.signature.item.name))(code)
    }
}

/// # Safety
///
/// The kernel's arguments are set, and it has no undefined behaviour with them.
unsafe fn enqueue(
    device: &Device,
    kernel: &Kernel,
    grid: Grid,
    wants_event: bool,
) -> Status<Option<Completion>> {
    let pointer =
        |sizes: &Option<[usize; 3]>| sizes.as_ref().map_or(ptr::null(), |sizes| sizes.as_ptr());
    let (offset, global, local) =
        (pointer(&grid.offset), grid.global.as_ptr(), pointer(&grid.local));
    device.queue().submit(wants_event, |opencl, queue, event| {
        opencl.clEnqueueNDRangeKernel(
            queue,
            kernel.get(),
            grid.dimensions as u32,
            offset,
            global,
            local,
            0,
            ptr::null(),
            event,
        )
    })
}

/// Queues one of skc's own kernels, in work-groups of one.
///
/// # Safety
///
/// As for [`enqueue`].
pub(crate) unsafe fn enqueue_serial(
    device: &Device,
    kernel: &Kernel,
    work_items: usize,
) -> Status<()> {
    // SAFETY: the caller vouches for the kernel.
    unsafe { enqueue(device, kernel, NdRange::from(work_items).local(1).grid(), false) }.map(drop)
}
