//! The 16-bit float.

use core::fmt;

use bytemuck::{Pod, Zeroable};

use crate::Shared;
use crate::description::{Scalar, Type};

/// OpenCL's `half`: an IEEE 754 binary16 number.
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct skc_half(u16);

impl skc_half {
    /// The number with this encoding.
    #[inline]
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    /// The number's encoding.
    #[inline]
    pub const fn to_bits(self) -> u16 {
        self.0
    }

    /// The same number, exactly.
    #[inline]
    pub const fn to_f32(self) -> f32 {
        let magnitude = (self.0 as u32 & 0x7fff) << 13;
        let bits = if magnitude >= 0x7c00 << 13 {
            magnitude | f32::INFINITY.to_bits()
        } else {
            (f32::from_bits(magnitude) * (1_u128 << 112) as f32).to_bits()
        };
        f32::from_bits(bits | (self.0 as u32 & 0x8000) << 16)
    }
}

// SAFETY: it is a `u16`.
unsafe impl Zeroable for skc_half {}
// SAFETY: it is a `u16`.
unsafe impl Pod for skc_half {}

// SAFETY: OpenCL's `half` is binary16, and any two bytes are a value.
unsafe impl Shared for skc_half {
    const TYPE: Type = Type::scalar::<Self>(Scalar::Half);
}

impl PartialEq for skc_half {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.to_f32() == other.to_f32()
    }
}

impl fmt::Debug for skc_half {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f32().fmt(f)
    }
}
