//! The rows, one to a file.

mod clean_build;
mod columns;
mod cuda_build;
mod cuda_copy;
mod cuda_launch;
pub mod first_build;
mod float4;
mod half;
mod import;
mod launch;
mod pinned;
mod read_back;
mod rebuild;
mod render;
mod render_forms;
mod stream;
mod transfer;
mod types_build;
pub mod verify;
mod wait;
pub mod warm_build;

use std::sync::Arc;

use anyhow::Result;
use cudarc::driver::CudaContext;
use skc_kernels::Device;

use crate::options::Options;
use crate::table::Table;

pub struct Row {
    pub name: &'static str,
    pub about: &'static str,
    pub run: Run,
}

/// A row's function, by what it needs: the checkout and its tools, an OpenCL device, both, or CUDA.
pub enum Run {
    Host(fn(&Options, &Table) -> Result<()>),
    Device(fn(&Options, &Table, &Device) -> Result<()>),
    Both(fn(&Options, &Table, &Device) -> Result<()>),
    Cuda(fn(&Options, &Table, &Arc<CudaContext>) -> Result<()>),
}

impl Row {
    /// Whether a copy of this binary can run it on another machine.
    pub fn is_portable(&self) -> bool {
        matches!(self.run, Run::Device(_))
    }

    pub fn needs_cuda(&self) -> bool {
        matches!(self.run, Run::Cuda(_))
    }
}

const fn row(name: &'static str, run: Run, about: &'static str) -> Row {
    Row { name, about, run }
}

pub const ROWS: &[Row] = &[
    row("clean-build", Run::Host(clean_build::run), "a crate against cbindgen and bytemuck"),
    row("rebuild", Run::Host(rebuild::run), "the same, after an edit to one field"),
    row("types-build", Run::Host(types_build::run), "the compile time of skc-types"),
    row("render", Run::Host(render::run), "a header against cbindgen; scaling; memory"),
    row("render-forms", Run::Host(render_forms::run), "scaling with every form of type"),
    row("verify", Run::Both(verify::run), "verify against PyOpenCL"),
    row("first-build", Run::Device(first_build::run), "a header against hand-written structs"),
    row("warm-build", Run::Device(warm_build::run), "a second start against opencl3's"),
    row("transfer", Run::Device(transfer::run), "plain slices against opencl3; staging memory"),
    row("pinned", Run::Device(pinned::run), "pinned memory against the link's rate"),
    row("read-back", Run::Device(read_back::run), "a validated read against an unchecked one"),
    row("view", Run::Device(read_back::run_view), "a validated map against opencl3's read"),
    row("stream", Run::Device(stream::run), "overlapped transfers and kernels against opencl3"),
    row("wait", Run::Device(wait::run), "the CPU time and the delay of a wait"),
    row("launch", Run::Device(launch::run), "a typed launch against ExecuteKernel; allocations"),
    row("columns", Run::Device(columns::run), "a struct of arrays against whole records"),
    row("cuda-launch", Run::Cuda(cuda_launch::run), "a typed launch against cudarc's builder"),
    row("cuda-build", Run::Cuda(cuda_build::run), "a header against hand-written structs"),
    row("cuda-copy", Run::Cuda(cuda_copy::run), "checked copies against cudarc's"),
    row("float4", Run::Host(float4::run), "arithmetic over slices against glam"),
    row("half", Run::Host(half::run), "converting slices against the half crate"),
    row("import", Run::Host(import::run), "skc import against bindgen"),
];
