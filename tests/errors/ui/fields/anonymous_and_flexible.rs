use skc_types::prelude::*;

#[derive(Clone, Copy, Shared)]
#[repr(C)]
struct Early {
    #[skc(flexible)]
    tail: [u32; 0],
    #[skc(anonymous, volatile)]
    last: u32,
}

#[derive(Clone, Copy, Shared)]
#[repr(C)]
struct NotRecord {
    #[skc(anonymous)]
    count: u32,
}

#[derive(Clone, Copy, Shared)]
#[repr(C)]
struct Sized(u32, #[skc(flexible)] [u32; 1]);

#[derive(Clone, Copy, Shared)]
#[repr(C)]
struct Chunk(u32, #[skc(flexible)] [u32; 0]);

#[derive(Clone, Copy, Shared)]
#[repr(C)]
struct Nested {
    chunk: Chunk,
}

fn main() {}
