use skc_types::prelude::*;

#[derive(Clone, Copy, Shared)]
#[repr(C)]
#[skc(pod)]
struct Holes {
    tag: u8,
    position: skc_float4,
    live: bool,
}

#[derive(Clone, Copy, Shared)]
#[repr(C, align(32))]
#[skc(pod)]
struct Aligned(u32);

#[derive(Clone, Copy, Shared)]
#[repr(C)]
#[skc(pod)]
struct Generic<T>(T);

#[derive(Clone, Copy, Shared)]
#[repr(C, align(32))]
struct Padded(u32);

fn view(padded: &Padded) -> &[u8] {
    bytemuck::bytes_of(padded)
}

fn main() {}
