use skc_types::prelude::*;

#[derive(Clone, Copy, Shared)]
#[repr(u8)]
#[allow(non_camel_case_types)]
enum Mode {
    SrcOver,
    Src_Over,
}

#[derive(Clone, Copy, Shared)]
#[repr(u8)]
enum Int {
    Max,
}

#[derive(Clone, Copy, Shared)]
#[repr(C)]
struct Twice {
    first: u8,
    #[skc(name = "first")]
    second: u8,
}

fn main() {}
