//! Runs skc-verify's kernels on a GPU.

use std::ffi::c_void;
use std::sync::Arc;

use cudarc::driver::{
    CudaContext, CudaModule, CudaStream, DevicePtr, DevicePtrMut, DriverError, result,
};
use skc_codegen::Sources;
use skc_verify::__private::{Argument, Profile, Runner, Texts};

use super::program;
use crate::error::failed;
use crate::{Error, Program, Result};

pub(super) struct Gpu {
    name: String,
    stream: Arc<CudaStream>,
    module: Option<Arc<CudaModule>>,
}

impl Gpu {
    pub(super) fn new(context: &Arc<CudaContext>) -> Result<Self> {
        let name = context.name().map_err(failed("inspect the GPU"))?;
        Ok(Self { name: format!("{name} (CUDA)"), stream: context.default_stream(), module: None })
    }

    /// # Safety
    ///
    /// As for [`Runner::run`].
    unsafe fn launch(
        &self,
        kernel: &str,
        blocks: u32,
        output: &mut [u8],
        arguments: &[Argument],
    ) -> std::result::Result<(), DriverError> {
        let (stream, module) = (&self.stream, self.module.as_ref().expect("it is built first"));
        let function = module.load_function(kernel)?;
        let mut written = stream.clone_htod(&*output)?;

        // Everything here is on one stream, so no use of a slice needs an event.
        let mut parameters = vec![written.device_ptr_mut(stream).0.to_ne_bytes().to_vec()];
        let (mut inputs, mut shared_bytes) = (Vec::new(), 0);
        for argument in arguments {
            match *argument {
                Argument::Value(bytes) => parameters.push(bytes.to_vec()),
                Argument::Buffer(contents) => {
                    let input = stream.clone_htod(contents)?;
                    parameters.push(input.device_ptr(stream).0.to_ne_bytes().to_vec());
                    inputs.push(input);
                }
                Argument::Constant(contents) => {
                    let mut variable = module.get_global("skc_verify_constant", stream)?;
                    stream.memcpy_htod(contents, &mut variable)?;
                }
                Argument::Local(size) => shared_bytes = size as u32,
            }
        }
        let pointer_to = |bytes: &mut Vec<u8>| bytes.as_mut_ptr().cast::<c_void>();
        let mut pointers = Vec::from_iter(parameters.iter_mut().map(pointer_to));

        let (function, queue) = (function.cu_function(), stream.cu_stream());
        // SAFETY: the copies above made the context current, each pointer leads to the bytes of a
        // parameter, and the caller vouches for the kernel.
        unsafe {
            result::launch_kernel(
                function,
                (blocks, 1, 1),
                (1, 1, 1),
                shared_bytes,
                queue,
                &mut pointers,
            )
        }?;
        stream.memcpy_dtoh(&written, output)?;
        stream.synchronize()
    }
}

impl Runner for Gpu {
    type Error = Error;

    fn profile(&self) -> Profile {
        program::profile(self.name.clone())
    }

    fn build(&mut self, texts: &Texts) -> Result<()> {
        let sources = Sources::new().source("verify.cu", program::assemble(texts)).options("-w");
        self.module = Some(Program::build(self.stream.context(), &sources)?.module().clone());
        Ok(())
    }

    unsafe fn run(
        &mut self,
        kernel: &str,
        work_items: usize,
        output: &mut [u8],
        arguments: &[Argument],
    ) -> Result<()> {
        // CUDA cannot allocate nothing, and a kernel with no output has nothing to tell.
        if output.is_empty() {
            return Ok(());
        }
        // SAFETY: the caller vouches for the kernel.
        unsafe { self.launch(kernel, work_items as u32, output, arguments) }
            .map_err(failed("run a round trip"))
    }
}
