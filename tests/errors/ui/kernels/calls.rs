use skc_kernels::Buffer;

#[derive(Clone, Copy, skc_types::Shared)]
#[repr(C)]
pub struct Ray(f32);

#[derive(Clone, Copy, skc_types::Shared)]
#[repr(C)]
pub struct Cone(f32);

#[skc_types::module]
pub mod sim {
    extern "OpenCL" {
        pub fn trace(rays: &mut [crate::Ray], seed: u64, dt: f32);
    }
}

fn calls(mut rays: Buffer<Ray>, mut cones: Buffer<Cone>, mut host: Vec<Ray>, int: i32) {
    _ = sim::trace(&mut rays, int, 0.1);
    _ = sim::trace(&mut rays, 1, int);
    _ = sim::trace(&mut cones, 1, 0.1);
    _ = sim::trace(&mut host, 1, 0.1);
    _ = sim::trace(&rays, 1, 0.1);
    _ = sim::trace(&mut rays, 1);
}

fn main() {}
