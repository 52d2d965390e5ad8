//! Building a program that an earlier process has built, against opencl3 doing the same.
//!
//! Both sides are timed until they hold every kernel. Ours includes rendering the header.

use anyhow::{Error, Result, ensure};
use skc_kernels::opencl3::kernel::{ExecuteKernel, Kernel};
use skc_kernels::opencl3::program::Program as RawProgram;
use skc_kernels::{Buffer, Device, Program};

use crate::options::{Options, Size};
use crate::start::Caches;
use crate::table::{Table, Target};
use crate::{derived, kernels, timing};

pub fn run(options: &Options, table: &Table, _: &Device) -> Result<()> {
    for (size, count, repeats) in options.cases(kernels::COUNTS.map(|count| (count, 15))) {
        let caches = Caches::empty()?;
        let mut ours = || caches.start("warm-skc", count);
        let mut theirs = || caches.start("warm-opencl3", count);
        let (_, first) = (ours()?, theirs()?);
        let samples = timing::interleave(repeats, [&mut ours, &mut theirs])?;
        let driver_has_cache = samples[1].median() < first / 2.0;
        let target = Target::Faster(if driver_has_cache { 0.9 } else { 20.0 });
        let case = format!("{count} kernel{}", if count == 1 { "" } else { "s" });
        table.compare(
            &case,
            "opencl3",
            samples.each_ref(),
            (size != Size::Small).then_some(target),
        );
    }
    Ok(())
}

pub fn ours(device: &Device, count: usize) -> Result<f64> {
    let source = format!("#include \"steps.h\"\n{}", kernels::c(count));
    let (seconds, (all, _program)) = timing::once(|| {
        let builder = Program::builder(device).header(&derived::kernel_header(count));
        let program = builder.source("steps.cl", &source).build()?;
        let all = (0..count).map(|index| program.raw_kernel(&format!("step{index}")));
        Ok((all.collect::<Result<Vec<_>, _>>()?, program))
    })?;
    check(device, &all).map(|()| seconds)
}

pub fn theirs(device: &Device, count: usize) -> Result<f64> {
    let source = kernels::c(count);
    let (seconds, (all, _program)) = timing::once(|| {
        let program = RawProgram::create_and_build_from_source(device.raw_context(), &source, "");
        let program = program.map_err(Error::msg)?;
        let all = (0..count).map(|index| Kernel::create(&program, &format!("step{index}")));
        Ok((all.collect::<Result<Vec<_>, _>>()?, program))
    })?;
    check(device, &all).map(|()| seconds)
}

/// Runs the last kernel. Some drivers compile each one further at its first launch.
fn check(device: &Device, all: &[Kernel]) -> Result<()> {
    let (out, input) = (Buffer::<f32>::zeroed(device, 1)?, Buffer::from_slice(device, &[0.25f32])?);
    let index = all.len() - 1;
    let mut launch = ExecuteKernel::new(&all[index]);
    // SAFETY: one work-item uses one element of each buffer.
    unsafe {
        launch.set_arg(out.raw()).set_arg(input.raw()).set_arg(&2.0f32);
        launch.set_global_work_size(1).enqueue_nd_range(device.raw_queue())
    }?;
    ensure!((out.to_vec()?[0] - kernels::on_host(index, 0.5)).abs() < 1e-3, "a kernel is wrong");
    Ok(())
}
