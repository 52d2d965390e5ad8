use skc_types::__private::{Scalar, Type};
use skc_types::prelude::*;

/// What `u64` is on 32-bit x86.
#[derive(Clone, Copy)]
#[repr(C, packed(4))]
struct Ulong(u64);

unsafe impl Shared for Ulong {
    const TYPE: Type = Type::scalar::<Self>(Scalar::Ulong);
}

#[derive(Clone, Copy, Shared)]
#[repr(C)]
struct Misplaced {
    a: u8,
    b: Ulong,
}

#[derive(Clone, Copy, Shared)]
#[repr(C)]
struct Short(Ulong, u8);

#[derive(Clone, Copy, Shared)]
#[repr(C, u32)]
enum Early {
    Wide(Ulong),
}

// The remedies work.
#[derive(Clone, Copy, Shared)]
#[repr(C, align(8))]
struct Mended(u8, [u8; 7], Ulong, u8);

fn main() {}
