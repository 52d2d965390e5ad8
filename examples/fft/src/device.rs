//! The transform on an OpenCL device.

use std::time::{Duration, Instant};

use skc_codegen::Header;
use skc_kernels::{Buffer, Device, Error, NdRange, Program};
use skc_types::Local;

use crate::reference::twiddle;
use crate::shared::fourier::{self, Complex, Precision};

/// The most elements that a work-group transforms in local memory.
const BLOCK: usize = 128;

/// Builds the kernels of each precision that the device has. This needs no build script.
pub fn build(device: &Device) -> Result<Program, Error> {
    Program::builder(device)
        .header(&Header::new("fourier.h").with_module(fourier::MODULE))
        .include("radix2.cl", include_str!("radix2.cl"))
        .source("fourier.cl", include_str!("fourier.cl"))
        .build()
}

/// Returns the signal's spectrum, and the mean time of `repeats` transforms.
///
/// # Panics
///
/// Unless the signal's length is a power of two, from 2 to 2^31.
pub fn transform<T: Precision>(
    device: &Device,
    program: &Program,
    signal: &[Complex<T>],
    repeats: u32,
) -> Result<(Vec<Complex<T>>, Duration), Error> {
    let size = signal.len();
    assert!(size.is_power_of_two() && (2..=1 << 31).contains(&size));
    let (pairs, block) = (size / 2, size.min(BLOCK));

    let twiddles: Vec<_> = (0..pairs).map(|k| twiddle(k, size).convert()).collect();
    let twiddles = Buffer::from_slice(device, &twiddles)?;
    let input = Buffer::from_slice(device, signal)?;
    let mut out = Buffer::zeroed(device, size)?;

    let mut run = |repeats| {
        for _ in 0..repeats {
            let call = fourier::start(&mut out, &input, &twiddles, Local::new(block));
            // SAFETY: the sizes are powers of two. A work-item has one twiddle, and two elements
            // of each other buffer and of its block.
            unsafe { program.launch(NdRange::from(pairs).local(block / 2), call) }?;
            for level in block.ilog2()..size.ilog2() {
                let call = fourier::join(&mut out, &twiddles, 1 << level);
                // SAFETY: as above, and the span is at most half the size.
                unsafe { program.launch(pairs, call) }?;
            }
        }
        device.finish()
    };
    // Some drivers finish compiling a kernel at its first launch.
    run(1)?;
    let start = Instant::now();
    run(repeats)?;
    let mean = start.elapsed() / repeats.max(1);
    Ok((out.to_vec()?, mean))
}
