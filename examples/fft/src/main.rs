//! A fast Fourier transform whose one generic complex type serves both precisions.

mod device;
mod float;
mod reference;
mod shared;

use std::any::type_name;
use std::error::Error;
use std::process::ExitCode;

use clap::{Parser, value_parser};
use skc_kernels::{Device, Program, Selector};

use crate::shared::fourier::{Complex, Precision};

const MAX_SIZE: usize = 1 << 24;

/// Transforms a chirp in single and double precision, and checks both against the CPU.
#[derive(Parser)]
struct Options {
    /// The number of elements: a power of two
    #[arg(long, default_value_t = 4096, value_parser = parse_size)]
    size: usize,
    /// How many transforms to time
    #[arg(long, default_value_t = 10, value_parser = value_parser!(u32).range(1..=10_000))]
    repeats: u32,
    /// gpu, cpu, an index or part of a name [default: SKC_DEVICE, else the best]
    #[arg(long)]
    device: Option<String>,
}

fn parse_size(text: &str) -> Result<usize, String> {
    let is_allowed = |size: &usize| size.is_power_of_two() && (2..=MAX_SIZE).contains(size);
    let size = text.parse().ok().filter(is_allowed);
    size.ok_or_else(|| format!("it must be a power of two from 2 to {MAX_SIZE}"))
}

fn main() -> ExitCode {
    if let Err(error) = run(&Options::parse()) {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(options: &Options) -> Result<(), Box<dyn Error>> {
    let device = match &options.device {
        Some(query) => Selector::new().query(query).select()?,
        None => Device::from_env()?,
    };
    println!("device: {}", device.info());
    let program = device::build(&device)?;

    check::<f32>(&device, &program, options)?;
    if !device.info().has_fp64() {
        println!("f64: skipped, because the device has no doubles");
        return Ok(());
    }
    check::<f64>(&device, &program, options)
}

fn check<T: Precision>(
    device: &Device,
    program: &Program,
    &Options { size, repeats, .. }: &Options,
) -> Result<(), Box<dyn Error>> {
    let signal = chirp::<T>(size);
    let (spectrum, mean) = device::transform(device, program, &signal, repeats)?;

    let error =
        reference::relative_error(&widen(&spectrum), &reference::transform(&widen(&signal)));
    let tolerance = 2.0 * T::EPSILON * f64::from(size.ilog2());
    let name = type_name::<T>();
    let figures = format!("relative error {error:.1e}, tolerance {tolerance:.1e}");
    if error.is_nan() || error > tolerance {
        return Err(format!("{name}: the spectrum differs from the CPU's: {figures}").into());
    }
    println!("{name}: {size} bins match the CPU: {figures}; {mean:.1?} each, mean of {repeats}");
    Ok(())
}

/// A tone that rises through every frequency, so that no bin is empty.
fn chirp<T: Precision>(size: usize) -> Vec<Complex<T>> {
    let phase = |time| (3.0 * (time as f64).powi(2) / size as f64).sin_cos();
    (0..size).map(phase).map(|(im, re)| Complex { re, im }.convert()).collect()
}

fn widen<T: Precision>(values: &[Complex<T>]) -> Vec<Complex<f64>> {
    values.iter().map(|value| value.convert()).collect()
}
