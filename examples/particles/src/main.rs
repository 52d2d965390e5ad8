//! Proves a header on a device, runs a kernel that includes it, and checks that against the CPU.

mod reference;
mod scene;
mod shared;

use std::env;
use std::error::Error;
use std::process::ExitCode;

use skc_codegen::Header;
use skc_kernels::{Buffer, Device, Program, verify};

use crate::shared::sim::{self, Particle};

/// This does not compile if `build.rs` saw other definitions than the crate does.
const SIM_H: &str = skc_types::include_header!("sim.h", sim::MODULE);

const PARTICLES: usize = 1024;
const STEPS: usize = 32;
const DT: f32 = 1.0 / 32.0;
/// A device may fuse multiplications with additions, and round divisions and roots less exactly.
const TOLERANCE: f32 = 1e-4;

fn main() -> ExitCode {
    if let Err(error) = run() {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run() -> Result<(), Box<dyn Error>> {
    if env::args_os().len() > 1 {
        return Err("particles takes no arguments; set SKC_DEVICE to choose a device".into());
    }
    let device = Device::from_env()?;
    println!("device: {}\n", device.info());
    println!("{}\n", verify(&device, &Header::new("sim.h").with_module(sim::MODULE))?);

    let mut expected = scene::helix(PARTICLES);
    let actual = simulate(&device, &expected)?;
    for particle in &mut expected {
        (0..STEPS).for_each(|_| reference::advance(particle, &scene::FIELD, DT));
    }

    let mut worst = 0.0_f32;
    for (index, (actual, expected)) in actual.iter().zip(&expected).enumerate() {
        let distance = reference::distance(actual, expected);
        if !(distance <= TOLERANCE && actual.age == expected.age && actual.kind == expected.kind) {
            let both = format!("device: {actual:?}\n   CPU: {expected:?}");
            return Err(format!("particle {index} is not within {TOLERANCE:e}\n{both}").into());
        }
        worst = worst.max(distance);
    }
    println!(
        "{PARTICLES} particles match the CPU after {STEPS} steps: \
         largest error {worst:.1e}, tolerance {TOLERANCE:e}"
    );
    Ok(())
}

fn simulate(device: &Device, start: &[Particle]) -> Result<Vec<Particle>, skc_kernels::Error> {
    let program = Program::builder(device)
        .include("sim.h", SIM_H)
        .source("sim.cl", include_str!("sim.cl"))
        .build()?;

    let mut particles = Buffer::from_slice(device, start)?;
    let field = Buffer::from_slice(device, &[scene::FIELD])?;
    for _ in 0..STEPS {
        // SAFETY: each work-item touches its own particle, and reads the one `Field`.
        unsafe { program.launch(particles.len(), sim::advance(&mut particles, &field, DT)) }?;
    }
    particles.to_vec()
}
