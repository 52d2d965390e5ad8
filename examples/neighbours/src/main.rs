//! Finds the k nearest neighbours by brute force, on a device or on the CPU.

mod check;
mod cpu;
mod device;
mod problem;
mod shared;
mod timing;

use std::error::Error;
use std::process::ExitCode;

use clap::Parser;
use skc_kernels::{Device, Selector};

use crate::problem::Problem;
use crate::shared::knn::{Parameters, Real};

/// Finds the k nearest neighbours of random queries by brute force, and checks them.
#[derive(Parser)]
struct Options {
    /// How many points to search
    #[arg(long, default_value_t = 2048)]
    points: u32,
    /// How many queries to answer
    #[arg(long, default_value_t = 256)]
    queries: u32,
    /// How many coordinates each has
    #[arg(long, default_value_t = 8)]
    dimensions: u32,
    /// How many neighbours to find for each query
    #[arg(short, default_value_t = 8)]
    k: u32,
    /// gpu, cpu, an index or part of a name [default: SKC_DEVICE, else the best]
    #[arg(long)]
    device: Option<String>,
    /// Search in plain Rust on the CPU, without OpenCL
    #[arg(long, conflicts_with = "device")]
    host: bool,
}

fn main() -> ExitCode {
    if let Err(error) = run(Options::parse()) {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(options: Options) -> Result<(), Box<dyn Error>> {
    let Options { points, queries, dimensions, k, .. } = options;
    let problem = Problem::random(Parameters { points, dimensions, k }, queries)?;

    let found = if options.host {
        println!("device: none, one core of the host");
        timing::timed("search", || cpu::search(&problem))
    } else {
        let device = match &options.device {
            Some(query) => Selector::new().query(query).select()?,
            None => Device::from_env()?,
        };
        println!("device: {}", device.info());
        if cfg!(feature = "double") && !device.info().has_fp64() {
            println!("f64: skipped, because the device has no doubles");
            return Ok(());
        }
        device::search(&device, &problem)?
    };

    let worst = check::largest_error(&problem, &found)?;
    println!(
        "{}: the {k} nearest of {points} points in {dimensions} dimensions match the CPU's for \
         {queries} queries: largest relative error {worst:.1e}, tolerance {:.1e}",
        std::any::type_name::<Real>(),
        check::tolerance(&problem),
    );
    Ok(())
}
