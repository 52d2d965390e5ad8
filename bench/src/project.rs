//! Generated cargo workspaces, which stay under `bench/target/work` between runs.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::Result;

use crate::tools;

/// Cargo builds a crate from a registry without incremental state, and ours by path should be alike.
pub const LIKE_A_REGISTRY: &str = "[profile.dev.package.\"*\"]\nincremental = false\n";

pub struct Project(PathBuf);

impl Project {
    /// Its dependencies get the versions in the harness's own lock file.
    pub fn new(name: &str, manifest: &str) -> Result<Self> {
        let project = Self(tools::path("target/work").join(name));
        project.write("Cargo.toml", manifest)?;
        fs::copy(tools::path("Cargo.lock"), project.path("Cargo.lock"))?;
        Ok(project)
    }

    /// A workspace of one package, `app`. `tables` are the rest of its manifest.
    pub fn single(name: &str, tables: &str) -> Result<Self> {
        Self::new(name, &format!("[workspace]\n{}{tables}", package("app")))
    }

    pub fn path(&self, file: &str) -> PathBuf {
        self.0.join(file)
    }

    pub fn write(&self, file: &str, text: &str) -> Result<()> {
        tools::write(&self.path(file), text)
    }

    /// Runs cargo. Its arguments are separated by spaces.
    pub fn cargo(&self, subcommand: &str, arguments: &str) -> Result<()> {
        let mut command = tools::cargo(subcommand, &self.0, self.path("target"));
        tools::output(command.args(arguments.split_whitespace())).map(drop)
    }

    /// One of its programs, once built.
    pub fn program(&self, name: &str) -> Command {
        Command::new(self.path("target/debug").join(name))
    }
}

pub fn package(name: &str) -> String {
    format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n")
}

pub fn skc_types() -> String {
    format!("skc-types.path = {:?}\n", tools::path("../skc-types"))
}

pub fn skc_codegen() -> String {
    format!("skc-codegen.path = {:?}\n", tools::path("../codegen"))
}
