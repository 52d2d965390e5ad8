use std::ffi::c_void;

use skc_kernels::Buffer;
use skc_types::image::Image2d;
use skc_types::prelude::*;

#[skc_types::module]
pub mod sim {
    use super::*;

    extern "OpenCL" {
        pub fn no_tile(tile: Option<Local<u32>>);
        pub fn no_image(image: Option<&Image2d>);
        pub fn no_value(count: Option<u32>);
        pub fn twice(values: Option<Option<&[u32]>>);
        pub fn fill(bytes: &mut [c_void], mask: Option<&[u32]>);
    }
}

#[skc_types::module]
pub mod halves {
    extern "OpenCL" {
        pub fn floats(#[skc(bare)] values: &[f32]);
        pub fn by_value(#[skc(bare)] gain: skc_types::skc_half);
    }
}

#[derive(Clone, Copy, Shared)]
#[repr(C, packed)]
struct Misaligned(u8, skc_atomic_uint);

fn calls(mut floats: Buffer<f32>, other: Buffer<f32>, mut host: Vec<u8>) {
    _ = sim::fill(&mut host, None);
    _ = sim::fill(&mut floats, Some(&other));
}

fn main() {}
