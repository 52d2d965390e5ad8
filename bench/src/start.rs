//! Measurements in a new process, as users meet them at a program's start.

use std::env;
use std::process::Command;

use anyhow::{Result, bail};
use skc_kernels::Device;
use tempfile::TempDir;

use crate::rows::{first_build, verify, warm_build};
use crate::tools;

/// A place for every cache of built programs: skc's, the drivers' and PyOpenCL's.
pub struct Caches(TempDir);

impl Caches {
    pub fn empty() -> Result<Self> {
        Ok(Self(tempfile::tempdir()?))
    }

    pub fn emptied(&mut self) -> Result<&Self> {
        *self = Self::empty()?;
        Ok(self)
    }

    pub fn give_to<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command
            .env("XDG_CACHE_HOME", self.0.path())
            .env("CUDA_CACHE_PATH", self.0.path().join("nv"))
    }

    /// The seconds that a new process measures for one of the jobs of [`run_here`].
    pub fn start(&self, job: &str, count: usize) -> Result<f64> {
        let mut command = Command::new(env::current_exe()?);
        command.args(["--start", job, &count.to_string()]);
        Ok(tools::self_timed(self.give_to(&mut command))?.0)
    }
}

pub fn run_here(arguments: &[String]) -> Result<()> {
    let [job, count] = arguments else { bail!("--start takes a job and a count") };
    let measure = match &**job {
        "first-skc" => first_build::ours,
        "first-opencl3" => first_build::theirs,
        "warm-skc" => warm_build::ours,
        "warm-opencl3" => warm_build::theirs,
        "verify" => verify::ours,
        _ => bail!("`{job}` is no job"),
    };
    println!("{}", measure(&Device::from_env()?, count.parse()?)?);
    Ok(())
}
