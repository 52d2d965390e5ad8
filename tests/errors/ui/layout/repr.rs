use skc_types::prelude::*;

#[derive(Clone, Copy, Shared)]
struct Reordered {
    a: u8,
    b: u32,
}

#[derive(Clone, Copy, Shared)]
#[repr(C)]
union Checked {
    byte: u8,
    flags: [bool; 1],
}

#[derive(Clone, Copy, Shared)]
#[repr(C)]
struct Borrowed<'a>(u32, std::marker::PhantomData<&'a u8>);

fn main() {}
