//! A typed launch against cudarc's builder, and how often each allocates.

use std::sync::Arc;

use anyhow::{Result, ensure};
use cudarc::driver::{CudaContext, CudaSlice, CudaStream, LaunchConfig, PushKernelArg};
use skc_codegen::{Header, Sources};
use skc_cuda::Program;

use super::launch::{FACTOR, ITEMS, OFFSET, TERM, kernels};
use crate::options::Options;
use crate::table::{Table, Target};
use crate::{memory, timing};

const SOURCE: &str = "
    __global__ void accumulate(unsigned* sums, const unsigned* terms, unsigned factor, unsigned offset) {
        sums[threadIdx.x] += terms[threadIdx.x] * factor + offset;
    }";
const CONFIG: LaunchConfig =
    LaunchConfig { grid_dim: (1, 1, 1), block_dim: (ITEMS as u32, 1, 1), shared_mem_bytes: 0 };

type Launch<'a> = &'a dyn Fn(&mut CudaSlice<u32>) -> Result<()>;

pub fn run(options: &Options, table: &Table, context: &Arc<CudaContext>) -> Result<()> {
    let header = Header::new("kernels.h").with_module(kernels::MODULE);
    let program =
        Program::build(context, &Sources::new().header(&header).source("launch.cu", SOURCE))?;
    compare(options, table, &program, &context.default_stream(), "the default stream")?;
    // Once a context has a stream of its own, cudarc orders each use of a slice with events.
    compare(options, table, &program, &context.new_stream()?, "a stream with events")
}

fn compare(
    options: &Options,
    table: &Table,
    program: &Program,
    stream: &Arc<CudaStream>,
    place: &str,
) -> Result<()> {
    let function = program.module().load_function("accumulate")?;
    let terms = stream.clone_htod(&[TERM; ITEMS])?;
    let typed: Launch = &|sums| {
        // SAFETY: each thread touches one element of each slice, and there are as many of both.
        Ok(unsafe {
            program.launch(stream, CONFIG, kernels::accumulate(sums, &terms, FACTOR, OFFSET))
        }?)
    };
    let raw: Launch = &|sums| {
        let mut builder = stream.launch_builder(&function);
        // SAFETY: as above, and the arguments have the kernel's types.
        unsafe { builder.arg(sums).arg(&terms).arg(&FACTOR).arg(&OFFSET).launch(CONFIG) }?;
        Ok(())
    };

    for (_, count, repeats) in options.cases([(100, 21), (1000, 21), (10_000, 11)]) {
        let samples = timing::interleave(
            repeats,
            [&mut || time(stream, count, typed), &mut || time(stream, count, raw)],
        )?;
        let (case, target) = (format!("one of {count} on {place}"), Some(Target::Faster(1.0)));
        table.compare(&case, "cudarc's builder", samples.each_ref(), target);
    }

    let mut sums = stream.alloc_zeros(ITEMS)?;
    let ours = memory::allocations(|| typed(&mut sums))?;
    let theirs = memory::allocations(|| raw(&mut sums))?;
    let case = format!("allocations on {place} (the builder makes {theirs})");
    table.figure(&case, &ours.to_string(), Some(("0", ours == 0)));
    Ok(())
}

/// The seconds for each of `count` launches, with the wait for the last.
fn time(stream: &Arc<CudaStream>, count: u32, launch: Launch) -> Result<f64> {
    let (mut sums, mut launches) = (stream.alloc_zeros(ITEMS)?, 0);
    let seconds = timing::steady(|| {
        launches += count;
        (0..count).try_for_each(|_| launch(&mut sums))?;
        Ok(stream.synchronize()?)
    })?;
    let expected = [launches * (TERM * FACTOR + OFFSET); ITEMS];
    ensure!(stream.clone_dtoh(&sums)? == expected, "a launch went wrong");
    Ok(seconds / f64::from(count))
}
