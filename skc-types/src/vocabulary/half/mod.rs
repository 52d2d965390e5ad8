//! The 16-bit float.

mod encoding;
mod slices;

use core::cmp::Ordering;
use core::fmt;
use core::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};

use self::encoding::{INFINITY, QUIET, SIGN};
use crate::__private::{Scalar, Type};
use crate::Shared;

/// OpenCL's `half`: an IEEE 754 binary16 number.
///
/// Every conversion and operator is correctly rounded. [`Convert`](crate::Convert) has the other
/// rounding modes, and the vectors.
///
/// ```
/// use skc_types::Rounding;
/// use skc_types::prelude::*;
///
/// const ONE_AND_A_HALF: skc_half = skc_half::from_f32(1.5);
/// assert_eq!(ONE_AND_A_HALF.to_bits(), 0x3e00);
/// assert_eq!(skc_half::from_f32(65520.0), skc_half::INFINITY);
/// assert_eq!(65520_f32.convert_rounded::<skc_half>(Rounding::TowardZero), skc_half::MAX);
/// ```
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct skc_half(u16);

impl skc_half {
    /// 0.
    pub const ZERO: Self = Self(0);
    /// 1.
    pub const ONE: Self = Self::from_f32(1.0);
    /// The largest finite value, 65504.
    pub const MAX: Self = Self(INFINITY - 1);
    /// The lowest finite value, -65504.
    pub const MIN: Self = Self(SIGN | Self::MAX.0);
    /// The smallest positive normal value, 2<sup>-14</sup>.
    pub const MIN_POSITIVE: Self = Self::from_f32(1.0 / 16384.0);
    /// The step from 1 to the next value, 2<sup>-10</sup>.
    pub const EPSILON: Self = Self::from_f32(1.0 / 1024.0);
    /// Infinity.
    pub const INFINITY: Self = Self(INFINITY);
    /// Negative infinity.
    pub const NEG_INFINITY: Self = Self(SIGN | INFINITY);
    /// A quiet NaN.
    pub const NAN: Self = Self(INFINITY | QUIET);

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

    /// The nearest half, and of two the even one: `vstore_half`.
    #[inline]
    pub const fn from_f32(value: f32) -> Self {
        Self::from_f64(value as f64)
    }

    /// The nearest half, and of two the even one. Going through `f32` would round twice.
    #[inline]
    pub const fn from_f64(value: f64) -> Self {
        Self(encoding::encode(value))
    }

    /// The same number, exactly: `vload_half`.
    #[inline]
    pub const fn to_f32(self) -> f32 {
        encoding::decode(self.0)
    }

    /// The same number, exactly.
    #[inline]
    pub const fn to_f64(self) -> f64 {
        self.to_f32() as f64
    }

    /// Whether it is a NaN.
    #[inline]
    pub const fn is_nan(self) -> bool {
        self.0 & !SIGN > INFINITY
    }

    /// Whether it is neither an infinity nor a NaN.
    #[inline]
    pub const fn is_finite(self) -> bool {
        self.0 & !SIGN < INFINITY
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

impl From<skc_half> for f32 {
    #[inline]
    fn from(half: skc_half) -> Self {
        half.to_f32()
    }
}

impl From<skc_half> for f64 {
    #[inline]
    fn from(half: skc_half) -> Self {
        half.to_f64()
    }
}

impl PartialEq for skc_half {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.to_f32() == other.to_f32()
    }
}

impl PartialOrd for skc_half {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        self.to_f32().partial_cmp(&other.to_f32())
    }
}

impl fmt::Debug for skc_half {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_f32(), f)
    }
}

impl fmt::Display for skc_half {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.to_f32(), f)
    }
}

impl Neg for skc_half {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self(self.0 ^ SIGN)
    }
}

// Rounding these four to `f32` first changes no result, since it has over twice the precision.
macro_rules! arithmetic {
    ($($Op:ident $op:ident $Assign:ident $assign:ident,)*) => {$(
        impl $Op for skc_half {
            type Output = Self;

            #[inline]
            fn $op(self, other: Self) -> Self {
                Self::from_f32(self.to_f32().$op(other.to_f32()))
            }
        }

        impl $Assign for skc_half {
            #[inline]
            fn $assign(&mut self, other: Self) {
                *self = self.$op(other);
            }
        }
    )*};
}

arithmetic! {
    Add add AddAssign add_assign,
    Sub sub SubAssign sub_assign,
    Mul mul MulAssign mul_assign,
    Div div DivAssign div_assign,
}
