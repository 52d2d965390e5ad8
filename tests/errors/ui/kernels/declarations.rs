#[skc_types::module]
pub mod sim {
    extern "OpenCL" {
        pub fn returns(values: &[u32]) -> u32;
        pub fn any_type<T>(values: &[T]);
        pub fn length(global: u32);
        pub fn host_size(count: usize);
        pub fn one(value: &mut u32);
    }
}

fn main() {}
