use skc_cuda::cudarc::driver::{CudaSlice, CudaStream, LaunchConfig};
use skc_kernels::Buffer;

#[skc_types::module]
pub mod kernels {
    extern "OpenCL" {
        pub fn for_opencl(len: u32);
    }

    extern "CUDA" {
        pub fn for_cuda(len: u32);
    }

    extern "OpenCL + CUDA" {
        pub fn copy(to: &mut [f32], from: &[f32]);
    }
}

unsafe fn on_opencl(program: &skc_kernels::Program, to: &mut CudaSlice<f32>, from: &CudaSlice<f32>) {
    let _ = unsafe { program.launch(1, kernels::for_cuda(1)) };
    let _ = unsafe { program.launch(1, kernels::copy(to, from)) };
}

unsafe fn on_cuda(program: &skc_cuda::Program, stream: &CudaStream, config: LaunchConfig) {
    let _ = unsafe { program.launch(stream, config, kernels::for_opencl(1)) };
}

fn buffers(floats: &mut CudaSlice<f32>, words: &CudaSlice<u32>, opencl: &Buffer<f32>) {
    let _ = kernels::copy(floats, words);
    let _ = kernels::copy(floats, opencl);
}

fn read_only(floats: &CudaSlice<f32>) {
    let _ = kernels::copy(&mut floats.as_view(), floats);
}

fn main() {}
