//! Streams a signal that is larger than its device buffers through two kernels.

mod lane;
mod shared;

use std::collections::VecDeque;
use std::env;
use std::error::Error;

use skc_codegen::Header;
use skc_kernels::{Device, Program};

use crate::lane::{BusyLane, CHUNK, Lane};
use crate::shared::signal::{self, CEILING, GAIN};

/// One chunk can go up and one come down while a third is computed.
const LANES: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let len = env::args().nth(1).map_or(Ok(10_000_000), |len| len.parse::<usize>());
    let len = len.map_err(|error| format!("the argument is a number of samples: {error}"))?;
    let samples: Vec<i16> = (0..len).map(|index| index.wrapping_mul(7919) as i16).collect();

    let device = Device::from_env()?.timed()?;
    let program = Program::builder(&device)
        .header(&Header::new("signal.h").with_module(signal::MODULE))
        .source("signal.cl", include_str!("signal.cl"))
        .build()?;
    let results = stream(&program, &samples)?;
    println!("{}\n\n{}\n", device.info(), program.times()?);

    let expected =
        samples.iter().map(|&sample| (i32::from(sample) * GAIN).clamp(-CEILING, CEILING) as i16);
    if !expected.eq(results) {
        return Err("the device's samples are not the CPU's".into());
    }
    println!("{len} samples in {} chunks match the CPU", len.div_ceil(CHUNK));
    Ok(())
}

fn stream(program: &Program, samples: &[i16]) -> Result<Vec<i16>, skc_kernels::Error> {
    let mut results = Vec::with_capacity(samples.len());
    let mut busy = VecDeque::<BusyLane>::new();
    for chunk in samples.chunks(CHUNK) {
        let oldest = if busy.len() == LANES { busy.pop_front() } else { None };
        let lane = match oldest {
            Some(oldest) => oldest.finish(&mut results)?,
            None => Lane::new(program.device())?,
        };
        busy.push_back(lane.start(program, chunk)?);
    }
    for lane in busy {
        lane.finish(&mut results)?;
    }
    Ok(results)
}
