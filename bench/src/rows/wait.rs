//! What waiting for a kernel costs: the CPU's time for a long wait, and the delay of a short one.

use std::fs;

use anyhow::{Context, Result, ensure};
use skc_codegen::Header;
use skc_kernels::opencl3::kernel::ExecuteKernel;
use skc_kernels::opencl3::types::CL_BLOCKING;
use skc_kernels::{Buffer, Device, Program};

use crate::options::Options;
use crate::table::{Table, Target};
use crate::{raw, timing};

#[skc_types::module]
mod kernels {
    extern "OpenCL" {
        pub fn count(out: &mut [u32], rounds: u32);
    }
}

const SOURCE: &str = "
    kernel void count(global uint* out, uint rounds) {
        volatile uint count = 0;
        while (count < rounds) count++;
        *out = count;
    }";

pub fn run(options: &Options, table: &Table, device: &Device) -> Result<()> {
    if !raw::is_discrete_gpu(device)? {
        table.figure("only for a discrete GPU", "", None);
        return Ok(());
    }
    // Each side has a context of its own, since a driver's threads can go on spinning for a queue.
    let (mut ours, mut theirs) = (Side::new(device)?, Side::new(device)?);
    ours.through_skc(1)?;
    let (seconds, ()) = timing::once(|| ours.through_skc(1 << 22))?;
    let one_second = (f64::from(1 << 22) / seconds) as u32;

    let mut our_cpu = || cpu_seconds(|| ours.through_skc(one_second));
    let mut their_cpu = || cpu_seconds(|| theirs.through_opencl3(one_second));
    let samples = timing::interleave(options.repeats(3), [&mut our_cpu, &mut their_cpu])?;
    table.compare(
        "CPU time of a one-second wait",
        "opencl3",
        samples.each_ref(),
        Some(Target::Faster(10.0)),
    );

    let mut our_delay = || timing::steady(|| ours.through_skc(1));
    let mut their_delay = || timing::steady(|| theirs.through_opencl3(1));
    let samples = timing::interleave(options.repeats(11), [&mut our_delay, &mut their_delay])?;
    let limit = (samples[1].median() + 20e-6) / samples[1].median();
    table.compare(
        "a launch and a read",
        "opencl3",
        samples.each_ref(),
        Some(Target::Within(limit)),
    );
    Ok(())
}

/// Launches the kernel and reads its result, which is the usual way to wait.
struct Side {
    program: Program,
    kernel: skc_kernels::opencl3::kernel::Kernel,
    out: Buffer<u32>,
}

impl Side {
    fn new(like: &Device) -> Result<Self> {
        let (device, header) =
            (Device::open(like.info())?, Header::new("count.h").with_module(kernels::MODULE));
        let program =
            Program::builder(&device).header(&header).source("count.cl", SOURCE).build()?;
        Ok(Self { kernel: program.raw_kernel("count")?, program, out: Buffer::zeroed(&device, 1)? })
    }

    fn through_skc(&mut self, rounds: u32) -> Result<()> {
        let mut counted = [0];
        // SAFETY: the kernel writes one element.
        unsafe { self.program.launch(1, kernels::count(&mut self.out, rounds)) }?;
        self.out.read_into(0, &mut counted)?;
        ensure!(counted == [rounds], "the kernel miscounted");
        Ok(())
    }

    fn through_opencl3(&mut self, rounds: u32) -> Result<()> {
        let (queue, mut counted) = (self.program.device().raw_queue(), [0]);
        // SAFETY: as above, and the read blocks.
        unsafe {
            let mut launch = ExecuteKernel::new(&self.kernel);
            launch
                .set_arg(self.out.raw())
                .set_arg(&rounds)
                .set_global_work_size(1)
                .enqueue_nd_range(queue)?;
            queue.enqueue_read_buffer(self.out.raw(), CL_BLOCKING, 0, &mut counted, &[])?;
        }
        ensure!(counted == [rounds], "the kernel miscounted");
        Ok(())
    }
}

/// The time that all this process's threads spend on the CPU meanwhile. Linux counts it in
/// hundredths of a second, and one is added so that the figure errs against a short time.
fn cpu_seconds(work: impl FnOnce() -> Result<()>) -> Result<f64> {
    let ticks = || -> Result<u64> {
        let stat = fs::read_to_string("/proc/self/stat")?;
        let fields = stat.rsplit_once(')').context("/proc/self/stat has no name in it")?.1;
        fields.split_whitespace().skip(11).take(2).map(|ticks| Ok(ticks.parse::<u64>()?)).sum()
    };
    let before = ticks()?;
    work()?;
    Ok((ticks()? - before + 1) as f64 / 100.0)
}
