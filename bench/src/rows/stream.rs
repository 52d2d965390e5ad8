//! Data that goes up, through a kernel and down again, in chunks that can overlap.
//!
//! Pinned data is set against opencl3 by hand, with three queues. Ordinary memory is set against
//! opencl3's blocking calls.

use std::collections::VecDeque;
use std::{ptr, thread};

use anyhow::{Result, ensure};
use skc_codegen::Header;
use skc_kernels::opencl3::command_queue::CommandQueue;
use skc_kernels::opencl3::kernel::ExecuteKernel;
use skc_kernels::opencl3::memory::{self as cl, CL_MEM_READ_WRITE};
use skc_kernels::opencl3::types::{CL_BLOCKING, CL_NON_BLOCKING, cl_bool};
use skc_kernels::{Buffer, Device, Pinned, Program};

use crate::options::Options;
use crate::table::{self, Table, Target};
use crate::{raw, timing};

#[skc_types::module]
mod kernels {
    extern "OpenCL" {
        pub fn stir(words: &mut [u32], rounds: u32);
    }
}

const SOURCE: &str = "
    kernel void stir(global uint* words, uint rounds) {
        uint word = words[get_global_id(0)];
        for (uint round = 0; round < rounds; round++) word = (word ^ word >> 15) * 0x2c1b3c6du;
        words[get_global_id(0)] = word;
    }";
/// The words in a chunk of 32 MiB.
const CHUNK: usize = 8 << 20;
const QUEUES: usize = 3;
/// From ordinary memory the host copies too, so each of these has a queue and a share of the chunks.
const THREADS: usize = 4;

pub fn run(options: &Options, table: &Table, device: &Device) -> Result<()> {
    let header = Header::new("stir.h").with_module(kernels::MODULE);
    let program = Program::builder(device).header(&header).source("stir.cl", SOURCE).build()?;
    // On an H200 the kernels then take about 15 ms for each GiB.
    let is_gpu = raw::is_discrete_gpu(device)?;
    let stream = Stream { program, rounds: if is_gpu { 400 } else { 1 } };
    let target = |times| is_gpu.then_some(Target::Faster(times));

    for (_, bytes, repeats) in options.cases([(128 << 20, 7), (1 << 30, 7), (2 << 30, 3)]) {
        let input = raw::random_words(bytes);
        let samples = stream.compare_pinned(&input, repeats)?;
        table.compare(
            &format!("{}, pinned", table::size(bytes)),
            "opencl3 by hand",
            samples.each_ref(),
            target(0.9),
        );
        let samples = stream.compare_ordinary(&input, repeats)?;
        table.compare(
            &format!("{}, ordinary", table::size(bytes)),
            "opencl3, blocking",
            samples.each_ref(),
            target(4.0),
        );
    }
    Ok(())
}

struct Stream {
    program: Program,
    rounds: u32,
}

impl Stream {
    fn compare_pinned(&self, input: &[u32], repeats: usize) -> Result<[timing::Samples; 2]> {
        let device = self.program.device();
        let mut lanes = self.lanes(QUEUES)?;
        let (mut sources, mut targets) = (Vec::new(), Vec::new());
        for chunk in input.chunks(CHUNK) {
            sources.push(Pinned::filled(device, 0, CHUNK)?);
            sources.last_mut().expect("it was just pushed").copy_from_slice(chunk);
            targets.push(Pinned::filled(device, 0, CHUNK)?);
        }
        let mut ours = || {
            targets.iter_mut().for_each(|target| target.fill(0));
            let (seconds, ()) =
                timing::once(|| self.pinned(&mut lanes, &mut sources, &mut targets))?;
            let mut chunks = input.chunks(CHUNK).zip(&targets);
            chunks.try_for_each(|(input, output)| self.check(input, output)).map(|()| seconds)
        };

        let mut raw_lanes = self.raw_lanes(QUEUES)?;
        raw::with_mapped(device, input.len(), |source| {
            source.copy_from_slice(input);
            raw::with_mapped(device, input.len(), |target| {
                let mut theirs = || self.time_raw(&mut raw_lanes, CL_NON_BLOCKING, source, target);
                timing::interleave(repeats, [&mut ours, &mut theirs])
            })?
        })?
    }

    fn compare_ordinary(&self, input: &[u32], repeats: usize) -> Result<[timing::Samples; 2]> {
        let (mut lanes, mut raw_lanes) = (self.lanes(THREADS)?, self.raw_lanes(1)?);
        let (mut output, mut raw_output) = (input.to_vec(), input.to_vec());
        let mut ours = || {
            output.fill(0);
            let (seconds, ()) = timing::once(|| self.ordinary(&mut lanes, input, &mut output))?;
            self.check(input, &output).map(|()| seconds)
        };
        let mut theirs = || self.time_raw(&mut raw_lanes, CL_BLOCKING, input, &mut raw_output);
        timing::interleave(repeats, [&mut ours, &mut theirs])
    }

    /// Buffers that each have a queue of their own.
    fn lanes(&self, count: usize) -> Result<Vec<Buffer<u32>>> {
        (0..count)
            .map(|_| Ok(Buffer::zeroed(&self.program.device().new_queue()?, CHUNK)?))
            .collect()
    }

    fn stir(&self, lane: &mut Buffer<u32>) -> Result<()> {
        let queue = lane.device().clone();
        // SAFETY: there is a word for each work-item.
        unsafe { self.program.start(&queue, CHUNK, kernels::stir(lane, self.rounds)) }?;
        Ok(())
    }

    fn pinned(
        &self,
        lanes: &mut [Buffer<u32>],
        sources: &mut Vec<Pinned<u32>>,
        targets: &mut Vec<Pinned<u32>>,
    ) -> Result<()> {
        let mut in_flight = VecDeque::new();
        for (index, (source, target)) in sources.drain(..).zip(targets.drain(..)).enumerate() {
            let lane = &mut lanes[index % QUEUES];
            let upload = lane.start_write(source).map_err(skc_kernels::Error::from)?;
            self.stir(lane)?;
            in_flight
                .push_back((upload, lane.start_read(target).map_err(skc_kernels::Error::from)?));
        }
        for (upload, download) in in_flight {
            sources.push(upload.wait()?);
            targets.push(download.wait()?);
        }
        Ok(())
    }

    fn ordinary(&self, lanes: &mut [Buffer<u32>], input: &[u32], output: &mut [u32]) -> Result<()> {
        let share = input.len().div_ceil(lanes.len()).next_multiple_of(CHUNK);
        let shares = input.chunks(share).zip(output.chunks_mut(share));
        thread::scope(|scope| {
            let threads =
                Vec::from_iter(lanes.iter_mut().zip(shares).map(|(lane, (input, output))| {
                    scope.spawn(|| {
                        for (input, output) in input.chunks(CHUNK).zip(output.chunks_mut(CHUNK)) {
                            lane.write(0, input)?;
                            self.stir(lane)?;
                            lane.read_into(0, output)?;
                        }
                        Ok(())
                    })
                }));
            threads.into_iter().try_for_each(|thread| thread.join().expect("a lane panicked"))
        })
    }

    fn raw_lanes(&self, count: usize) -> Result<Vec<(CommandQueue, cl::Buffer<u32>)>> {
        let context = self.program.device().raw_context();
        let lane = |_| {
            // SAFETY: no host memory is handed over.
            let buffer =
                unsafe { cl::Buffer::create(context, CL_MEM_READ_WRITE, CHUNK, ptr::null_mut()) }?;
            Ok((CommandQueue::create_default(context, 0)?, buffer))
        };
        (0..count).map(lane).collect()
    }

    fn time_raw(
        &self,
        lanes: &mut [(CommandQueue, cl::Buffer<u32>)],
        blocks: cl_bool,
        input: &[u32],
        output: &mut [u32],
    ) -> Result<f64> {
        output.fill(0);
        let kernel = self.program.raw_kernel("stir")?;
        let (seconds, ()) = timing::once(|| {
            for (index, (input, output)) in
                input.chunks(CHUNK).zip(output.chunks_mut(CHUNK)).enumerate()
            {
                let (queue, buffer) = &mut lanes[index % lanes.len()];
                // SAFETY: the sizes agree, and every queue is finished before the host's memory is used.
                unsafe {
                    queue.enqueue_write_buffer(buffer, blocks, 0, input, &[])?;
                    let mut launch = ExecuteKernel::new(&kernel);
                    launch
                        .set_arg(buffer)
                        .set_arg(&self.rounds)
                        .set_global_work_size(CHUNK)
                        .enqueue_nd_range(queue)?;
                    queue.enqueue_read_buffer(buffer, blocks, 0, output, &[])?;
                }
                queue.flush()?;
            }
            Ok(lanes.iter().try_for_each(|(queue, _)| queue.finish())?)
        })?;
        self.check(input, output).map(|()| seconds)
    }

    /// Looks at a word in every page or so.
    fn check(&self, input: &[u32], output: &[u32]) -> Result<()> {
        let stir = |word| {
            (0..self.rounds)
                .fold(word, |word: u32, _| (word ^ word >> 15).wrapping_mul(0x2c1b_3c6d))
        };
        ensure!(
            input.iter().zip(output).step_by(4099).all(|(&word, &out)| stir(word) == out),
            "the stream went wrong"
        );
        Ok(())
    }
}
