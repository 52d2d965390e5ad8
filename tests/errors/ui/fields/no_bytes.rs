use skc_types::prelude::*;

const N: usize = 2;

#[derive(Clone, Copy, Shared)]
#[repr(C)]
struct Empty {}

#[derive(Clone, Copy, Shared)]
#[repr(C)]
struct OnlyMarker(std::marker::PhantomData<u8>);

#[derive(Clone, Copy, Shared)]
#[repr(C)]
struct NoLength {
    first: u32,
    none: [u32; N - N],
}

fn main() {}
