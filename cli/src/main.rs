//! The `skc` command.

mod devices;
mod filter;
mod import;
mod selftest;

use std::error::Error;
use std::process::ExitCode;
use std::{env, io};

use clap::Parser;

type Result<T, E = Box<dyn Error + Send + Sync>> = std::result::Result<T, E>;

/// Tools for sharing types between Rust and OpenCL
#[derive(Parser)]
#[command(name = "skc", version)]
enum Command {
    /// Turn the types, constants and kernels of OpenCL C files into a Rust module
    Import(import::Import),
    /// List the OpenCL platforms and their devices
    Devices(filter::Filter),
    /// Check that a device and its driver lay out and pass every kind of type as skc does
    Selftest(selftest::Selftest),
}

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // A reader that has seen enough, such as `head`, needs no explanation.
            let kind = error.downcast_ref::<io::Error>().map(io::Error::kind);
            if kind != Some(io::ErrorKind::BrokenPipe) {
                eprintln!("error: {error}");
            }
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<()> {
    // clap would read these as `-c`, and advise `-- -c`.
    if let Some(option) = env::args_os().find(|it| it.as_encoded_bytes().starts_with(b"-cl-")) {
        let remedy =
            "of the build's options pass only -D and -I, and for the version `--std CL2.0`";
        return Err(format!("{} is an option for drivers; {remedy}", option.display()).into());
    }
    match Command::parse() {
        Command::Import(import) => import.run(),
        Command::Devices(filter) => devices::run(&filter),
        Command::Selftest(selftest) => selftest.run(),
    }
}
