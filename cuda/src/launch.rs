//! Checks a call against the program, and queues it.

use std::ffi::c_void;

use cudarc::driver::{CudaFunction, CudaStream, DriverError, LaunchConfig, result};
use skc_core::__private::{HandOver, Kernel, call_parts};
use skc_core::{Arguments, Call};

use crate::error::{Status, failed, refused};
use crate::{Cuda, Error, Program, Result, binding, limits};

impl Program {
    /// Queues a kernel on a stream, and returns without waiting for it. An empty grid does nothing.
    ///
    /// As with cudarc's own launches, the stream first waits for other streams' uses of the call's
    /// slices, and later uses wait for this one. With up to 32 parameters it does not allocate.
    ///
    /// # Safety
    ///
    /// With these arguments and this configuration the kernel must have no undefined behaviour.
    /// Above all it must stay inside its slices.
    ///
    /// It must also leave only valid values in a slice whose elements have cudarc's `DeviceRepr`,
    /// because cudarc's own downloads check nothing. Among shared types, that matters only for a
    /// slice of plain `bool`s or of arrays of them.
    ///
    /// # Errors
    ///
    /// If the program has no such kernel or was built with other definitions, the stream or a slice
    /// belongs to another context, or the configuration exceeds a limit.
    pub unsafe fn launch(
        &self,
        stream: &CudaStream,
        config: LaunchConfig,
        call: Call<'_, impl Arguments<Cuda>>,
    ) -> Result<()> {
        let (kernel, arguments) = call_parts(&call);
        // SAFETY: the caller vouches for the kernel.
        unsafe {
            Launch { program: self, stream, kernel, is_cooperative: false }.run(config, arguments)
        }
    }

    /// As [`launch`](Self::launch), for a kernel that synchronises its whole grid.
    ///
    /// # Safety
    ///
    /// As for `launch`.
    pub unsafe fn launch_cooperative(
        &self,
        stream: &CudaStream,
        config: LaunchConfig,
        call: Call<'_, impl Arguments<Cuda>>,
    ) -> Result<()> {
        let (kernel, arguments) = call_parts(&call);
        // SAFETY: the caller vouches for the kernel.
        unsafe {
            Launch { program: self, stream, kernel, is_cooperative: true }.run(config, arguments)
        }
    }
}

struct Launch<'a> {
    program: &'a Program,
    stream: &'a CudaStream,
    kernel: &'static Kernel,
    is_cooperative: bool,
}

impl Launch<'_> {
    /// # Safety
    ///
    /// As for [`Program::launch`], and the arguments are those of a call to the kernel.
    unsafe fn run(&self, config: LaunchConfig, arguments: &dyn HandOver<Cuda>) -> Result<()> {
        let (function, context) = (self.function()?, self.stream.context());
        if *context != self.program.context {
            return Err(
                self.refused("the stream belongs to another context than the program".into())
            );
        }
        context.bind_to_thread().map_err(|error| self.failed(error))?;

        // SAFETY: the caller vouches for the arguments and for the kernel.
        let status = unsafe {
            binding::with_pointers(self.stream, self.kernel, arguments, |pointers| {
                self.queue(function, config, pointers)
            })
        };
        status
            .map_err(|reason| self.refused(reason))?
            .map_err(|error| self.explain(error, function, config))?;
        self.check_ordering().map_err(|error| self.failed(error))
    }

    /// # Safety
    ///
    /// As for `run`. Each pointer leads to a value of its parameter's type, and the context is current.
    unsafe fn queue(
        &self,
        function: &CudaFunction,
        config: LaunchConfig,
        pointers: &mut [*mut c_void],
    ) -> Status {
        let LaunchConfig { grid_dim, block_dim, shared_mem_bytes } = config;
        self.check_ordering()?;
        if grid_dim.0 == 0 || grid_dim.1 == 0 || grid_dim.2 == 0 {
            return Ok(());
        }
        let launch = if self.is_cooperative {
            result::launch_cooperative_kernel
        } else {
            result::launch_kernel
        };
        let (function, stream) = (function.cu_function(), self.stream.cu_stream());
        // SAFETY: the caller vouches for all of it.
        unsafe { launch(function, grid_dim, block_dim, shared_mem_bytes, stream, pointers) }
    }

    /// If cudarc waits for events and records them, it keeps any error of that in the context.
    fn check_ordering(&self) -> Status {
        let context = self.stream.context();
        if context.is_managing_stream_synchronization() { context.check_err() } else { Ok(()) }
    }

    /// The program's kernel, if that and its module are the call's.
    fn function(&self) -> Result<&CudaFunction> {
        let Program { declared, definitions, .. } = self.program;
        let declared = declared.get(&self.kernel.fingerprint);
        let declared =
            declared.ok_or_else(|| self.refused(definitions.why_undeclared(self.kernel)))?;
        let verdict = definitions.check_module(self.kernel, &declared.module);
        verdict.map_err(|reason| self.refused(reason))?;
        let function = declared.function.as_ref();
        function.ok_or_else(|| self.refused("none of the program's sources defines it".into()))
    }

    /// Says why the driver refused a launch, where its code does not.
    #[cold]
    fn explain(&self, error: DriverError, function: &CudaFunction, config: LaunchConfig) -> Error {
        match limits::first_broken(self.stream.context(), function, config) {
            Ok(Some(reason)) => self.refused(reason),
            _ => self.failed(error),
        }
    }

    fn refused(&self, reason: String) -> Error {
        refused(format_args!("launch `{}`", self.kernel.item.name), reason)
    }

    fn failed(&self, error: DriverError) -> Error {
        failed(format_args!("launch `{}`", self.kernel.item.name))(error)
    }
}
