use skc_types::prelude::*;

#[derive(Clone, Copy, Shared)]
#[repr(transparent)]
#[skc(bits(low: u32 = 20, high: u32 = 13))]
struct Overfull(u32);

#[derive(Clone, Copy, Shared)]
#[repr(transparent)]
#[skc(bits(small: u8 = 9))]
struct Narrow(u32);

#[derive(Clone, Copy, Shared)]
#[repr(transparent)]
#[skc(bits(real: f32 = 32))]
struct Real(u32);

#[derive(Clone, Copy, Shared)]
#[repr(transparent)]
#[skc(bits(id: 4))]
struct Malformed(u32);

#[derive(Clone, Copy, Shared)]
#[repr(transparent)]
#[skc(bits(first: u8 = 4, second: u8 = 4))]
struct Short(u16);

fn main() {}
