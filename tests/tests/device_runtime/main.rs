//! Programs, buffers and launches on a real device.

mod buffers;
mod cache;
mod contract;
mod generics;
mod launches;
mod ownership;
mod parameters;
mod programs;
mod queues;
mod ranges;
mod slices;
mod soundness;
mod sources;

use skc_codegen::Header;
use skc_kernels::{Buffer, Device, Error, Program, ProgramBuilder};
use skc_tests::device;

#[skc_types::module]
mod kernels {
    use skc_tests::forms::{BlendMode, Command};
    use skc_tests::shapes::{Chunk, Key};
    use skc_types::image::{Image2d, Sampler};
    use skc_types::prelude::*;

    #[derive(Clone, Copy, Debug, PartialEq, Shared)]
    #[repr(C)]
    pub struct Wide {
        pub t: u8,
        pub v: skc_ulong4,
        pub w: skc_long16,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Layer {
        pub visible: bool,
        pub modes: [BlendMode; 3],
        pub command: Command,
    }

    extern "OpenCL" {
        pub fn add(values: &mut [u32], amount: u32);
        pub fn spaces(
            out: &mut [f32],
            input: &[f32],
            weights: Constant<f32>,
            tile: Local<f32>,
            scale: f32,
        );
        pub fn position(out: &mut [skc_uint4]);
        pub fn echo(out: &mut [Wide], bytes: &mut [u8], a: u8, wide: Wide, b: u8);
        pub fn poke(layers: &mut [Layer], offset: u32, byte: u8);
        pub fn bump(keys: &mut [Key]);
        pub fn copy_image(to: &mut Image2d, from: &Image2d, sampler: &Sampler);
        pub fn never_defined(values: &mut [u32]);
    }

    #[skc(skip)]
    #[skc_types::module]
    pub mod tails {
        extern "OpenCL" {
            pub fn double_items(chunk: &mut [super::Chunk]);
        }
    }
}

fn header() -> Header {
    Header::new("kernels.h").with_module(kernels::MODULE)
}

fn program(device: &Device) -> Program {
    Program::builder(device)
        .header(&header())
        .source("kernels.cl", include_str!("kernels.cl"))
        .build()
        .unwrap()
}

#[skc_types::module]
mod answer {
    extern "OpenCL" {
        pub fn answer(out: &mut [u32]);
    }
}

const HEAD: &str = "kernel void answer(global uint* out)";

fn builder() -> ProgramBuilder {
    Program::builder(&device())
}

/// What a program's kernel `answer` writes.
fn run(builder: ProgramBuilder) -> Result<u32, Error> {
    let program = builder.header(&Header::new("answer.h").with_module(answer::MODULE)).build()?;
    let mut out = Buffer::zeroed(&device(), 1)?;
    // SAFETY: these kernels write one element.
    unsafe { program.launch(1, answer::answer(&mut out)) }?;
    Ok(out.to_vec()?[0])
}
