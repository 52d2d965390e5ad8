use skc_types::prelude::*;

#[derive(Clone, Copy, Shared)]
enum Unsized {
    A,
}

#[derive(Clone, Copy, Shared)]
#[repr(C)]
enum LikeC {
    A,
}

#[derive(Clone, Copy, Shared)]
#[repr(usize)]
enum Pointer {
    A,
}

#[derive(Clone, Copy, Shared)]
#[repr(u8)]
enum Data {
    A(u32),
}

#[derive(Clone, Copy, Shared)]
#[repr(u8, align(4))]
enum Aligned {
    A,
}

fn main() {}
