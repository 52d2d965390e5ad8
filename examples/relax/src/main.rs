//! Runs one shared module through OpenCL and through CUDA, and compares both with the CPU.

mod cuda;
mod opencl;
mod problem;
mod shared;

use std::env;
use std::error::Error;

use skc_codegen::{Header, Sources};
use skc_kernels::Device;

use crate::problem::{LEN, Problem, STEPS, first_difference};
use crate::shared::chain::{self, Atom};

fn main() -> Result<(), Box<dyn Error>> {
    let least_apis = match env::args().nth(1).as_deref() {
        None => 1,
        Some("--both") => 2,
        Some(other) => return Err(format!("the only option is --both, not {other}").into()),
    };
    let common = Sources::new()
        .header(&Header::new("chain.h").with_module(chain::MODULE))
        .include("step.h", include_str!("../kernels/step.h"));
    let problem = Problem::new();

    let mut results = Vec::new();
    match Device::from_env() {
        Ok(device) => {
            let atoms = opencl::solve(&device, common.clone(), &problem)?;
            results.push((format!("OpenCL on {}", device.info().name()), atoms));
        }
        Err(error) => println!("Skipping OpenCL: {error}"),
    }
    match skc_cuda::context(0) {
        Ok(context) => {
            let atoms = cuda::solve(&context, common, &problem)?;
            results.push((format!("CUDA on {}", context.name()?), atoms));
        }
        Err(error) => println!("Skipping CUDA: {error}"),
    }
    if results.len() < least_apis {
        return Err(format!("only {} of the two APIs could run", results.len()).into());
    }

    let expected = problem.solve();
    results.iter().try_for_each(|(place, atoms)| compare(place, atoms, &expected))
}

fn compare(place: &str, atoms: &[Atom], expected: &[Atom]) -> Result<(), Box<dyn Error>> {
    if let Some(index) = first_difference(atoms, expected) {
        return Err(format!("{place}: atom {index} is not where the CPU puts it").into());
    }
    println!("{place}: {LEN} atoms match the CPU after {STEPS} steps");
    Ok(())
}
