#[skc_types::module]
pub mod sim {
    extern "OpenCL" {
        pub static COUNT: u32;
        pub unsafe fn qualified();
        pub fn pattern((a, b): (u32, u32));
        pub fn variadic(first: u32, ...);
        pub fn with_body() {}
    }
}

fn main() {}
