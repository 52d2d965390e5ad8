//! The rows, one to a file.

mod kernel_build;
mod launch;
mod pinned;
mod read_back;
mod transfer;

use anyhow::Result;
use skc_kernels::Device;

use crate::options::Options;
use crate::table::Table;

pub struct Row {
    pub name: &'static str,
    pub about: &'static str,
    pub run: Run,
}

/// A row's function, by what it needs: the checkout and its tools, a device, or both.
#[allow(dead_code)]
pub enum Run {
    Host(fn(&Options, &Table) -> Result<()>),
    Device(fn(&Options, &Table, &Device) -> Result<()>),
    Both(fn(&Options, &Table, &Device) -> Result<()>),
}

impl Row {
    /// Whether a copy of this binary can run it on another machine.
    pub fn is_portable(&self) -> bool {
        matches!(self.run, Run::Device(_))
    }
}

const fn row(name: &'static str, run: Run, about: &'static str) -> Row {
    Row { name, about, run }
}

pub const ROWS: &[Row] = &[
    row("kernel-build", Run::Device(kernel_build::run), "a header against hand-written structs"),
    row("transfer", Run::Device(transfer::run), "plain slices against opencl3; staging memory"),
    row("pinned", Run::Device(pinned::run), "pinned memory against the link's rate"),
    row("read-back", Run::Device(read_back::run), "a validated read against an unchecked one"),
    row("launch", Run::Device(launch::run), "a typed launch against ExecuteKernel; allocations"),
];
