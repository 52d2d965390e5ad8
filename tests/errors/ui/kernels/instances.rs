use skc_kernels::Buffer;

#[skc_types::module]
pub mod sim {
    #[skc(instances(f32 = "32", f64 = "64"))]
    pub trait Precision: skc_types::Shared {}

    extern "OpenCL" {
        pub fn advance<T: Precision>(values: &mut [T]);
        pub fn two<T: Precision, U: Precision>(to: &mut [T], from: &[U]);
        pub fn unlisted<T: Copy>(values: &mut [T]);
    }
}

impl sim::Precision for u8 {}

fn call(mut whole: Buffer<i32>) {
    _ = sim::advance(&mut whole);
}

fn main() {}
