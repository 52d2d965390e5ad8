//! Running other programs, and installing the peers under `bench/target`.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};

/// A path from `bench/`, in the checkout that this binary was built from.
pub fn path(from_bench: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(from_bench)
}

/// What a command prints. If it fails, the error has the start of its complaint.
pub fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "{command:?} failed ({}):\n{complaint:.4000}", output.status);
    Ok(String::from_utf8(output.stdout)?)
}

/// A program's first line, which is the seconds that it measured, and the rest of its output.
pub fn self_timed(command: &mut Command) -> Result<(f64, String)> {
    let output = output(command)?;
    let (seconds, rest) = output.split_once('\n').context("a program printed no time")?;
    Ok((seconds.parse()?, rest.into()))
}

/// Cargo, with no compiler cache in between.
pub fn cargo(subcommand: &str, folder: &Path, target: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new("cargo");
    command.args([subcommand, "--quiet"]).current_dir(folder);
    command.env("CARGO_TARGET_DIR", target).env("RUSTC_WRAPPER", "");
    command
}

/// Writes a file only if it differs, so that cargo's work on it stays fresh.
pub fn write(path: &Path, text: &str) -> Result<()> {
    if fs::read(path).is_ok_and(|old| old == text.as_bytes()) {
        return Ok(());
    }
    fs::create_dir_all(path.parent().context("a file has no folder")?)?;
    fs::write(path, text).with_context(|| format!("cannot write {}", path.display()))
}

/// A release build of one of the programs in `peers/`.
pub fn peer(name: &str) -> Result<PathBuf> {
    output(cargo("build", &path("peers"), path("target")).arg("--release"))?;
    Ok(path("target/release").join(name))
}

/// A release build of the `skc` command.
pub fn skc() -> Result<PathBuf> {
    output(cargo("build", &path("../cli"), path("target/cli")).arg("--release"))?;
    Ok(path("target/cli/release/skc"))
}

/// A Python that has PyOpenCL.
pub fn python() -> Result<PathBuf> {
    let python = path("target/venv/bin/python");
    if !python.exists() {
        output(Command::new("python3").args(["-m", "venv"]).arg(path("target/venv")))?;
    }
    let install = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-r"];
    output(Command::new(&python).args(install).arg(path("peers/requirements.txt")))?;
    Ok(python)
}
