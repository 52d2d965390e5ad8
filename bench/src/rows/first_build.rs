//! Building a kernel with a generated header, against opencl3 building it with hand-written structs.
//!
//! Each build is in a new process with empty caches. Ours includes rendering the header, checking
//! the kernel's parameters, and saving the program where skc does that.

use anyhow::{Error, Result, ensure};
use skc_kernels::opencl3::kernel::{ExecuteKernel, Kernel};
use skc_kernels::opencl3::program::Program as RawProgram;
use skc_kernels::{Buffer, Device, Program};

use crate::options::{Options, Size};
use crate::start::Caches;
use crate::structs::{self, Struct};
use crate::table::{Table, Target};
use crate::{derived, timing};

#[skc_types::module]
pub mod declared {
    extern "OpenCL + CUDA" {
        pub fn sizes(out: &mut [u32], factor: u32);
    }
}

pub fn run(options: &Options, table: &Table, _: &Device) -> Result<()> {
    for (size, count, repeats) in options.cases([(10, 7), (50, 15), (500, 7)]) {
        let mut ours = || Caches::empty()?.start("first-skc", count);
        let mut theirs = || Caches::empty()?.start("first-opencl3", count);
        let samples = timing::interleave(repeats, [&mut ours, &mut theirs])?;
        let target = (size == Size::Usual).then_some(Target::Faster(0.85));
        table.compare(&format!("{count} structs"), "hand-written C", samples.each_ref(), target);
    }
    Ok(())
}

pub fn ours(device: &Device, count: usize) -> Result<f64> {
    let structs = structs::generate(count);
    let source = source("#include \"structs.h\"\n", &structs);
    let (seconds, (kernel, _program)) = timing::once(|| {
        let header = derived::header(count).with_module(declared::MODULE);
        let program =
            Program::builder(device).header(&header).source("sizes.cl", &source).build()?;
        Ok((program.raw_kernel("sizes")?, program))
    })?;
    check(device, &kernel, &structs).map(|()| seconds)
}

pub fn theirs(device: &Device, count: usize) -> Result<f64> {
    let structs = structs::generate(count);
    let source = source(&structs::c(&structs), &structs);
    let (seconds, (kernel, _program)) = timing::once(|| {
        let program = RawProgram::create_and_build_from_source(device.raw_context(), &source, "");
        let program = program.map_err(Error::msg)?;
        Ok((Kernel::create(&program, "sizes")?, program))
    })?;
    check(device, &kernel, &structs).map(|()| seconds)
}

/// C that adds up the structs' sizes, each times its number.
pub fn sum_of_sizes(structs: &[Struct]) -> String {
    let terms = (1..).zip(structs).map(|(number, it)| format!("{number} * sizeof({})", it.name));
    Vec::from_iter(terms).join(" + ")
}

pub fn sum_on_host(structs: &[Struct]) -> usize {
    (1..).zip(structs).map(|(number, it)| number * it.size()).sum()
}

fn source(definitions: &str, structs: &[Struct]) -> String {
    let sum = sum_of_sizes(structs);
    format!(
        "{definitions}kernel void sizes(global uint* out, uint factor) {{ *out = factor * ({sum}); }}\n"
    )
}

fn check(device: &Device, kernel: &Kernel, structs: &[Struct]) -> Result<()> {
    let (out, mut launch) = (Buffer::<u32>::zeroed(device, 1)?, ExecuteKernel::new(kernel));
    // SAFETY: one work-item writes the buffer's one word.
    unsafe {
        launch.set_arg(out.raw()).set_arg(&1u32);
        launch.set_global_work_size(1).enqueue_nd_range(device.raw_queue())
    }?;
    ensure!(
        out.to_vec()?[0] as usize == sum_on_host(structs),
        "the kernel's structs have other sizes"
    );
    Ok(())
}
