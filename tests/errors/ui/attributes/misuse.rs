use skc_types::prelude::*;

#[derive(Clone, Copy, Shared)]
#[repr(C)]
#[skc(rename = "x", pod = true, tag = 3, crate = "skc", skip)]
struct Options {
    #[skc(name = "a", name = "b")]
    first: u8,
    #[skc]
    second: u8,
}

#[derive(Clone, Copy, Shared)]
#[repr(u8)]
#[skc(prefix = "1 ", tag_only)]
enum Prefixed {
    A,
}

fn main() {}
