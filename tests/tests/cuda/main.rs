//! skc-cuda. Most of these need only NVRTC. Those that need a GPU are marked `ignore`, and
//! `scripts/test-cuda` runs them.

mod builds;
mod drift;
mod images;
mod launches;
mod missing;
mod nvcc;
mod stand_in;
mod streams;
mod transfers;
mod types;
mod verify;

use std::sync::Arc;

use cudarc::driver::{CudaStream, LaunchConfig};
use skc_codegen::{Header, Sources};
use skc_cuda::{Compiled, Error, Program};

#[skc_types::module]
mod kernels {
    use std::ffi::c_void;

    use skc_types::prelude::*;

    pub const STEP: u32 = 3;

    #[derive(Clone, Copy, Debug, PartialEq, Shared)]
    #[repr(u32)]
    pub enum Mode {
        Slow,
        Fast,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Shared)]
    #[repr(C)]
    pub struct Cell {
        pub is_alive: bool,
        pub modes: [Mode; 2],
        pub weight: f64,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Shared)]
    #[repr(C)]
    pub struct Wide {
        pub tag: u8,
        pub lanes: skc_long16,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Row {
        pub len: u32,
        pub cells: skc_types::DeviceAddress<Cell>,
    }

    #[skc(instances(f32 = "32", f64 = "64"))]
    pub trait Precision: Shared {}

    extern "OpenCL + CUDA" {
        pub fn add(out: &mut [u32], bias: Option<&[u32]>, len: u32);
        pub fn fill<T: Precision>(out: &mut [T], value: T);
    }

    extern "CUDA" {
        pub fn echo(wides: &mut [Wide], cells: &mut [Cell], byte: u8, wide: Wide, cell: Cell);
        pub fn see_bools(seen: &mut [u8], stored: Constant<skc_bool>, passed: skc_bool);
        pub fn poke(bytes: &mut [c_void], offset: u32, byte: u8);
        pub fn delayed_copy(to: &mut [u32], from: &[u32], cycles: i64);
        pub fn weigh(total: &mut [f64], row: Row);
        pub fn reverse(values: &mut [u32]);
        pub fn never_defined(values: &mut [u32]);
    }

    extern "OpenCL" {
        pub fn only_for_opencl(tile: Local<f32>);
    }
}

const SOURCE: &str = include_str!("kernels.cu");

fn header() -> Header {
    Header::new("kernels.h").with_module(kernels::MODULE)
}

fn sources() -> Sources {
    Sources::new().header(&header()).source("kernels.cu", SOURCE)
}

fn compile(sources: &Sources) -> Result<Compiled, Error> {
    skc_cuda::compile(sources, "sm_80")
}

/// The program, and the default stream of a new context on the first GPU.
fn on_gpu() -> (Program, Arc<CudaStream>) {
    let context = skc_cuda::context(0).unwrap();
    (Program::build(&context, &sources()).unwrap(), context.default_stream())
}

fn one_block(threads: u32) -> LaunchConfig {
    LaunchConfig { grid_dim: (1, 1, 1), block_dim: (threads, 1, 1), shared_mem_bytes: 0 }
}
