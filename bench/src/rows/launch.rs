//! A typed launch against opencl3's `ExecuteKernel`, and how often each allocates.

use anyhow::{Result, ensure};
use skc_codegen::Header;
use skc_kernels::opencl3::kernel::ExecuteKernel;
use skc_kernels::{Buffer, Device, Program};

use crate::options::Options;
use crate::table::{Table, Target};
use crate::{memory, timing};

#[skc_types::module]
pub mod kernels {
    extern "OpenCL + CUDA" {
        pub fn accumulate(sums: &mut [u32], terms: &[u32], factor: u32, offset: u32);
    }
}

const SOURCE: &str = "
    kernel void accumulate(global uint* sums, global const uint* terms, uint factor, uint offset) {
        sums[get_global_id(0)] += terms[get_global_id(0)] * factor + offset;
    }";
pub const ITEMS: usize = 64;
pub const TERM: u32 = 5;
pub const FACTOR: u32 = 3;
pub const OFFSET: u32 = 2;

type Launch<'a> = &'a dyn Fn(&mut Buffer<u32>) -> Result<()>;

pub fn run(options: &Options, table: &Table, device: &Device) -> Result<()> {
    let header = Header::new("kernels.h").with_module(kernels::MODULE);
    let program = Program::builder(device).header(&header).source("launch.cl", SOURCE).build()?;
    let kernel = program.raw_kernel("accumulate")?;
    let terms = Buffer::from_slice(device, &[TERM; ITEMS])?;

    let typed: Launch = &|sums| {
        // SAFETY: each work-item touches one element of each buffer, and there are as many of both.
        Ok(unsafe { program.launch(ITEMS, kernels::accumulate(sums, &terms, FACTOR, OFFSET)) }?)
    };
    let raw: Launch = &|sums| {
        // SAFETY: as above, and the arguments have the kernel's types.
        unsafe {
            ExecuteKernel::new(&kernel)
                .set_arg(sums.raw())
                .set_arg(terms.raw())
                .set_arg(&FACTOR)
                .set_arg(&OFFSET)
                .set_global_work_size(ITEMS)
                .enqueue_nd_range(device.raw_queue())?;
        }
        Ok(())
    };

    for (_, count, repeats) in options.cases([(100, 21), (1000, 21), (10_000, 11)]) {
        let samples = timing::interleave(
            repeats,
            [&mut || time(device, count, typed), &mut || time(device, count, raw)],
        )?;
        let (case, target) = (format!("one of {count} in a queue"), Some(Target::Faster(1.0)));
        table.compare(&case, "ExecuteKernel", samples.each_ref(), target);
    }

    let mut sums = Buffer::zeroed(device, ITEMS)?;
    let ours = memory::allocations(|| typed(&mut sums))?;
    let theirs = memory::allocations(|| raw(&mut sums))?;
    let case = format!("allocations (ExecuteKernel makes {theirs})");
    table.figure(&case, &ours.to_string(), Some(("0", ours == 0)));
    Ok(())
}

/// The seconds for each of `count` launches, with the wait for the last.
fn time(device: &Device, count: u32, launch: Launch) -> Result<f64> {
    let (mut sums, mut launches) = (Buffer::zeroed(device, ITEMS)?, 0);
    let seconds = timing::steady(|| {
        launches += count;
        (0..count).try_for_each(|_| launch(&mut sums))?;
        Ok(device.finish()?)
    })?;
    ensure!(sums.to_vec()? == [launches * (TERM * FACTOR + OFFSET); ITEMS], "a launch went wrong");
    Ok(seconds / f64::from(count))
}
