#[skc_types::module]
pub mod kernels {
    use skc_types::image::Image2d;
    use skc_types::prelude::*;

    extern "CUDA" {
        pub fn reduce(tile: Local<f32>);
        pub fn count(total: &mut u32);
    }

    extern "OpenCL + CUDA" {
        pub fn sample(image: &Image2d);
    }

    extern "HIP" {
        pub fn scale(values: &mut [f32]);
    }
}

fn main() {}
