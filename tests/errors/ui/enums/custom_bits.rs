use std::ops::{BitAnd, BitOr, BitXor, Not};

#[derive(Clone, Copy, PartialEq, skc_types::Shared)]
#[repr(transparent)]
struct Word(u32);

impl bitflags::Bits for Word {
    const EMPTY: Self = Self(0);
    const ALL: Self = Self(u32::MAX);
}

macro_rules! operators {
    ($($Op:ident $op:ident($($other:ident)?),)*) => {$(
        impl $Op for Word {
            type Output = Self;

            fn $op(self $(, $other: Self)?) -> Self {
                Self(self.0.$op($($other.0)?))
            }
        }
    )*};
}

operators!(BitAnd bitand(other), BitOr bitor(other), BitXor bitxor(other), Not not(),);

#[derive(Clone, Copy, skc_types::Shared)]
#[repr(transparent)]
#[skc(bitflags)]
struct Flags(Word);

impl bitflags::Flags for Flags {
    const FLAGS: &'static [bitflags::Flag<Self>] = &[bitflags::Flag::new("A", Self(Word(1)))];
    type Bits = Word;

    fn bits(&self) -> Word {
        self.0
    }

    fn from_bits_retain(bits: Word) -> Self {
        Self(bits)
    }
}

fn main() {}
