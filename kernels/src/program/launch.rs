//! Checks a call against the program and the device's limits, and queues it.

use std::ffi::c_void;
use std::ptr;
use std::sync::PoisonError;

use opencl3::error_codes::{
    CL_INVALID_ARG_SIZE, CL_INVALID_WORK_GROUP_SIZE, CL_INVALID_WORK_ITEM_SIZE,
};
use opencl3::kernel::{self, Kernel};
use skc_types::__private::{
    self as description, Argument, Export, HandOver, Handle, Parameter, Passing, call_parts,
};
use skc_types::{Arguments, Call};

use super::{NdRange, Program};
use crate::driver::enqueue;
use crate::{Device, Error, Result};

/// A kernel object whose parameters fit the device.
pub(super) struct Prepared {
    kernel: Kernel,
    /// The bytes of its own `local` variables.
    own_local_size: usize,
    /// The address of the exports that its last call came with, and that the program agrees with.
    module: usize,
}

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
    ///
    /// # Errors
    ///
    /// If the program has no such kernel, a buffer belongs to another [`Device`], or the arguments
    /// or the work-group exceed the device's limits.
    pub unsafe fn launch<const N: usize>(
        &self,
        range: impl Into<NdRange<N>>,
        call: Call<'_, impl Arguments>,
    ) -> Result<()> {
        let NdRange { global, local } = range.into();
        let (signature, arguments) = call_parts(&call);
        let launch = Launch { device: &self.object.device, signature };
        // SAFETY: the caller vouches for the kernel.
        unsafe { launch.run(self, &global, local.as_ref().map(|local| &local[..]), arguments) }
    }
}

struct Launch<'a> {
    device: &'a Device,
    signature: &'static description::Kernel,
}

impl Launch<'_> {
    /// # Safety
    ///
    /// As for [`Program::launch`].
    unsafe fn run(
        &self,
        program: &Program,
        global: &[usize],
        local: Option<&[usize]>,
        arguments: &dyn HandOver,
    ) -> Result<()> {
        let declared = program
            .declared
            .get(&self.signature.fingerprint)
            .ok_or_else(|| self.undeclared(program))?;
        let mut slot = declared.kernel.lock().unwrap_or_else(PoisonError::into_inner);
        let Prepared { kernel, own_local_size, module } = match &mut *slot {
            Some(prepared) => prepared,
            empty => empty.insert(self.prepare(program)?),
        };
        let exports = (self.signature.module)();
        if *module != exports.as_ptr().addr() {
            self.check_module(program, exports)?;
            *module = exports.as_ptr().addr();
        }

        let (mut parameters, mut local_size, mut outcome) =
            ((0..).zip(self.signature.parameters), *own_local_size, Ok(()));
        arguments.for_each(&mut |argument| {
            if let (Ok(()), Some((index, parameter))) = (&outcome, parameters.next()) {
                outcome = self.set(kernel, index, parameter, argument, &mut local_size);
            }
        });
        outcome?;
        if global.contains(&0) {
            return Ok(());
        }
        if let Some(local) = local.filter(|local| local.contains(&0)) {
            return Err(self.bad_work_group(kernel, global, local));
        }
        // SAFETY: every argument is set to a value of its type; the caller vouches for the rest.
        unsafe { enqueue(self.device, kernel, global, local) }.map_err(|code| match code {
            CL_INVALID_WORK_GROUP_SIZE | CL_INVALID_WORK_ITEM_SIZE => {
                self.bad_work_group(kernel, global, local.unwrap_or_default())
            }
            code => self.failed(code),
        })
    }

    fn prepare(&self, program: &Program) -> Result<Prepared> {
        let info = self.device.info();
        let needs_fp64 =
            |parameter: &Parameter| parameter.passing.ty().is_some_and(|ty| ty.needs_fp64());
        if !info.has_fp64() && self.signature.parameters.iter().any(needs_fp64) {
            return Err(self.refused("it takes doubles, which this device lacks".into()));
        }
        check_arguments_fit(self.device, self.signature)?;
        let kernel = program.raw_kernel(self.signature.item.name)?;
        let own_local_size = kernel
            .get_local_mem_size(info.raw().id())
            .map_err(|error| self.failed(error.0))? as usize;
        self.check_local_size(own_local_size)?;
        Ok(Prepared { kernel, own_local_size, module: 0 })
    }

    /// The kernel's body may use any constant or type of its module, so all must be the call's.
    fn check_module(&self, program: &Program, exports: &[Export]) -> Result<()> {
        let mut agreeing = program.agreeing_modules.lock().unwrap_or_else(PoisonError::into_inner);
        if agreeing.contains(&exports.as_ptr().addr()) {
            return Ok(());
        }
        if let Some(Export { rust_name, .. }) = program.definitions.first_missing(exports) {
            return Err(self.refused(format!(
                "the program's header does not have `{rust_name}` as this call's module does; build the program with this module's header"
            )));
        }
        agreeing.push(exports.as_ptr().addr());
        Ok(())
    }

    fn set(
        &self,
        kernel: &Kernel,
        index: u32,
        parameter: &Parameter,
        argument: Argument,
        local_size: &mut usize,
    ) -> Result<()> {
        let element_size = || parameter.passing.ty().map_or(0, |ty| ty.size());
        let (size, value): (usize, *const c_void) = match &argument {
            Argument::Value(value) => (element_size(), *value),
            Argument::Local(len) => {
                // OpenCL refuses a size of 0.
                let size = element_size().saturating_mul(1.max(*len));
                *local_size = local_size.saturating_add(size);
                self.check_local_size(*local_size)?;
                (size, ptr::null())
            }
            Argument::Null => (size_of::<*const c_void>(), ptr::null()),
            Argument::Object(handle) => {
                self.check_object(parameter, handle)?;
                (size_of_val(&handle.object), ptr::from_ref(&handle.object).cast())
            }
        };
        // SAFETY: `value` is null for local memory, or points to `size` bytes that the call keeps
        // alive and that the driver copies. The program's lock on the kernel is held.
        unsafe { kernel::set_kernel_arg(kernel.get(), index, size, value) }.map_err(|code| {
            let name = parameter.name;
            match (code, argument) {
                (CL_INVALID_ARG_SIZE, Argument::Value(_)) => self.refused(format!(
                    "the driver does not take `{name}` to be {size} bytes (rusticl miscounts padding at \
                     the end of a struct, and arrays of arrays); pass it in a buffer"
                )),
                _ => self.device.failed(format_args!("pass `{name}` to `{}`", self.signature.item.name))(code),
            }
        })
    }

    fn check_object(
        &self,
        Parameter { name, passing, .. }: &Parameter,
        handle: &Handle,
    ) -> Result<()> {
        let limit = self.device.info().max_constant_size;
        let reason = match *passing {
            _ if handle.queue != self.device.queue() => {
                format!(
                    "`{name}` belongs to another `Device`, whose queue would not wait for this one; clone one `Device`"
                )
            }
            Passing::Constant(_) if handle.size > limit => {
                format!(
                    "`{name}` takes {} bytes and constant memory allows {limit}; declare it as `&[T]`",
                    handle.size
                )
            }
            Passing::Image(kind, _) if handle.image != Some(kind) => {
                format!("`{name}` must be an `{}`", kind.name())
            }
            _ => return Ok(()),
        };
        Err(self.refused(reason))
    }

    fn check_local_size(&self, size: usize) -> Result<()> {
        let limit = self.device.info().max_local_size;
        if size > limit {
            return Err(self.refused(format!(
                "it needs {size} bytes of local memory and the device has {limit}"
            )));
        }
        Ok(())
    }

    #[cold]
    fn undeclared(&self, program: &Program) -> Error {
        let name = self.signature.item.name;
        self.refused(if program.declared.values().any(|declared| declared.name == name) {
            "the program's header declares it with other types or names than this call; build the program with this module's header".into()
        } else {
            "no header of the program declares it; give the builder the header of its module, as this version of skc generates it".into()
        })
    }

    #[cold]
    fn bad_work_group(&self, kernel: &Kernel, global: &[usize], local: &[usize]) -> Error {
        let id = self.device.info().raw().id();
        let required = kernel.get_compile_work_group_size(id).unwrap_or_default();
        let rule = match kernel.get_work_group_size(id) {
            _ if required.iter().any(|&size| size > 0) => {
                format!("be {required:?}, as the kernel requires")
            }
            limit => format!("hold from 1 to {} work-items", limit.unwrap_or(1)),
        };
        let given = if local.is_empty() { "none".into() } else { format!("{local:?}") };
        self.refused(format!(
            "the local size ({given}) must divide the range {global:?}, and {rule}"
        ))
    }

    fn refused(&self, reason: String) -> Error {
        self.device.refused(format_args!("launch `{}`", self.signature.item.name), reason)
    }

    fn failed(&self, code: i32) -> Error {
        self.device.failed(format_args!("launch `{}`", self.signature.item.name))(code)
    }
}

pub(super) fn check_arguments_fit(device: &Device, signature: &description::Kernel) -> Result<()> {
    let size_of = |parameter: &Parameter| match parameter.passing {
        Passing::Value(ty) => ty.size(),
        _ => device.info().address_bits() as usize / 8,
    };
    let size: usize = signature.parameters.iter().map(size_of).sum();
    let limit = device.info().max_parameter_size();
    if size <= limit {
        return Ok(());
    }
    let remedy = "pass the large ones in a buffer, as `&[T]` or `Constant<T>`";
    let reason =
        format_args!("its arguments take {size} bytes and the device allows {limit}; {remedy}");
    Err(device.refused(format_args!("run `{}`", signature.item.name), reason))
}
