use skc_types::prelude::*;

type Index = usize;

#[derive(Clone, Copy, Shared)]
#[repr(C)]
struct Host {
    aliased: Index,
    offsets: [isize; 2],
    kernel: char,
    wide: u128,
    unit: (),
    pointer: *const u8,
    reference: &'static u8,
    tuple: (u8, u8),
}

// This adds no error of its own.
#[derive(Clone, Copy, Shared)]
#[repr(C)]
struct Outer(Host);

fn main() {}
