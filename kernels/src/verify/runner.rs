//! Runs skc-verify's kernels on an OpenCL device.

use std::collections::HashMap;
use std::ffi::c_void;
use std::ptr;

use opencl3::kernel::{self, Kernel};
use skc_verify::__private::{Argument, Profile, Runner, Texts};

use super::profile;
use crate::driver::Driver;
use crate::memory::{Allocation, Host, Memory};
use crate::program::enqueue_serial;
use crate::{Device, Error, Program, Result};

const OPERATION: &str = "run a round trip";

pub(super) struct OpenCl<'a> {
    device: &'a Device,
    /// What the buffers are aligned to.
    align: usize,
    kernels: HashMap<String, Kernel>,
    program: Option<Program>,
}

impl<'a> OpenCl<'a> {
    pub(super) fn new(device: &'a Device) -> Self {
        Self { device, align: 1, kernels: HashMap::new(), program: None }
    }

    /// For a program that is built already.
    pub(super) fn with_program(device: &'a Device, program: Program) -> Self {
        Self { program: Some(program), align: 8, ..Self::new(device) }
    }

    fn buffer(&self, contents: &[u8]) -> Result<Allocation> {
        let buffer = Allocation::new(self.device, contents.len().max(1), self.align)?;
        // SAFETY: the contents have that many bytes.
        unsafe {
            Memory { device: self.device, object: &buffer.object }
                .upload(0..contents.len(), contents.as_ptr())
        }?;
        Ok(buffer)
    }
}

impl Runner for OpenCl<'_> {
    type Error = Error;

    fn profile(&self) -> Profile {
        profile::of(self.device.info())
    }

    fn build(&mut self, texts: &Texts) -> Result<()> {
        // Each statement runs three times, so optimising is most of the cost. Only NVIDIA's compiler
        // is slower without it.
        let options =
            if self.device.info().driver == Driver::Nvidia { "-w" } else { "-w -cl-opt-disable" };
        let builder = Program::builder(self.device)
            .include("skc_verify_header.h", &texts.header)
            .include("skc_verify_answers.h", &texts.answers)
            .include("skc_verify_trips.h", &texts.trips)
            .include("skc_verify_kernels.h", &texts.kernels);
        self.program =
            Some(builder.source("verify.cl", include_str!("verify.cl")).options(options).build()?);
        self.align = texts.align;
        Ok(())
    }

    unsafe fn run(
        &mut self,
        name: &str,
        work_items: usize,
        output: &mut [u8],
        arguments: &[Argument],
    ) -> Result<()> {
        if !self.kernels.contains_key(name) {
            let program = self.program.as_ref().expect("it is built before it is run");
            self.kernels.insert(name.into(), program.raw_kernel(name)?);
        }
        let kernel = &self.kernels[name];
        let mut buffers = Vec::new();
        for (index, argument) in (0..).zip([&Argument::Buffer(output)].into_iter().chain(arguments))
        {
            let object;
            let (size, value): (usize, *const c_void) = match *argument {
                Argument::Value(bytes) => (bytes.len(), bytes.as_ptr().cast()),
                Argument::Local(size) => (size, ptr::null()),
                Argument::Buffer(contents) | Argument::Constant(contents) => {
                    buffers.push(self.buffer(contents)?);
                    object = buffers[buffers.len() - 1].object.get();
                    (size_of_val(&object), ptr::from_ref(&object).cast())
                }
            };
            // SAFETY: the value has that many bytes, or is null for local memory.
            unsafe { kernel::set_kernel_arg(kernel.get(), index, size, value) }
                .map_err(self.device.failed(OPERATION))?;
        }
        // SAFETY: the caller vouches for the kernel.
        unsafe { enqueue_serial(self.device, kernel, work_items) }
            .map_err(self.device.failed(OPERATION))?;
        if output.is_empty() {
            return Ok(());
        }
        let memory = Memory { device: self.device, object: &buffers[0].object };
        // SAFETY: the first buffer is as large as the output.
        unsafe { memory.transfer(0..output.len(), Host::Target(output.as_mut_ptr())) }
    }
}
