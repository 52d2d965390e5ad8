use skc_types::prelude::*;

#[derive(Clone, Copy, Shared)]
#[repr(C)]
#[allow(non_snake_case)]
struct Fields {
    kernel: u8,
    local: u8,
    half: u8,
    float4: u8,
    default: u8,
    pipe: u8,
    NAN: u8,
    r#struct: u8,
    größe: u8,
    #[skc(name = "a; int b")]
    injected: u8,
}

#[derive(Clone, Copy, Shared)]
#[repr(C)]
#[skc(name = "step")]
struct Step(u8);

#[skc_types::module]
mod constants {
    #[skc(name = "dot")]
    pub const DOT: u32 = 1;
    pub const M_PI: f64 = std::f64::consts::PI;
}

fn main() {}
