//! What OpenCL's operators and conversions do to one lane.

use core::fmt::Debug;

use bytemuck::Pod;

use super::{Rounding, skc_half};
use crate::Shared;

/// Any lane's value, held without loss. Every conversion passes through it, and inlining removes it.
#[derive(Clone, Copy)]
pub enum Exact {
    Integer(i128),
    Float(f64),
}

/// One of the eleven element types.
pub trait Lane: Pod + Shared + Default + PartialOrd + Debug {
    /// How a conversion to this type rounds unless it is told.
    const ROUNDING: Rounding;

    fn exact(self) -> Exact;
    fn from_exact(value: Exact, rounding: Rounding) -> Self;

    fn plus(self, other: Self) -> Self;
    fn minus(self, other: Self) -> Self;
    fn times(self, other: Self) -> Self;
    fn over(self, other: Self) -> Self;
    fn negated(self) -> Self;
}

#[diagnostic::on_unimplemented(
    message = "only integers saturate, and `{Self}` is a float",
    note = "to stop at the largest finite value, use `convert_rounded(Rounding::TowardZero)`"
)]
pub trait Integer: Lane {
    fn saturate(value: Exact, rounding: Rounding) -> Self;

    fn remainder(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn xor(self, other: Self) -> Self;
    fn inverted(self) -> Self;
    fn shifted_left(self, count: Self) -> Self;
    fn shifted_right(self, count: Self) -> Self;
}

macro_rules! methods {
    ($($name:ident($this:ident $(, $other:ident)?) $body:block)*) => {$(
        #[inline]
        fn $name($this $(, $other: Self)?) -> Self $body
    )*};
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl Lane for $integer {
            const ROUNDING: Rounding = Rounding::TowardZero;

            #[inline]
            fn exact(self) -> Exact {
                Exact::Integer(self as i128)
            }

            #[inline]
            fn from_exact(value: Exact, rounding: Rounding) -> Self {
                match value {
                    Exact::Integer(value) => value as Self,
                    Exact::Float(value) => rounding.before_truncation(value) as Self,
                }
            }

            methods! {
                plus(self, other) { self.wrapping_add(other) }
                minus(self, other) { self.wrapping_sub(other) }
                times(self, other) { self.wrapping_mul(other) }
                over(self, other) { if other == 0 { 0 } else { self.wrapping_div(other) } }
                negated(self) { self.wrapping_neg() }
            }
        }

        impl Integer for $integer {
            #[inline]
            fn saturate(value: Exact, rounding: Rounding) -> Self {
                match value {
                    Exact::Integer(value) => value.clamp(Self::MIN as _, Self::MAX as _) as Self,
                    Exact::Float(_) => Self::from_exact(value, rounding),
                }
            }

            methods! {
                remainder(self, other) { if other == 0 { self } else { self.wrapping_rem(other) } }
                and(self, other) { self & other }
                or(self, other) { self | other }
                xor(self, other) { self ^ other }
                inverted(self) { !self }
                shifted_left(self, count) { self.wrapping_shl(count as u32) }
                shifted_right(self, count) { self.wrapping_shr(count as u32) }
            }
        }
    )*};
}

integers!(i8, u8, i16, u16, i32, u32, i64, u64);

macro_rules! floats {
    ($($float:ty: $nearest:expr;)*) => {$(
        impl Lane for $float {
            const ROUNDING: Rounding = Rounding::NearestEven;

            #[inline]
            fn exact(self) -> Exact {
                Exact::Float(self.into())
            }

            #[inline]
            fn from_exact(value: Exact, rounding: Rounding) -> Self {
                let nearest: Self = $nearest(value);
                let steps = value.steps_from(nearest.into(), rounding);
                Self::from_bits(nearest.to_bits().wrapping_add_signed(steps.into()))
            }

            methods! {
                plus(self, other) { self + other }
                minus(self, other) { self - other }
                times(self, other) { self * other }
                over(self, other) { self / other }
                negated(self) { -self }
            }
        }
    )*};
}

floats! {
    // An integer that `f64` has to round is far past the largest half, so this rounds only once.
    skc_half: |value: Exact| skc_half::from_f64(value.to_f64());
    f32: Exact::to_f32;
    f64: Exact::to_f64;
}

impl Exact {
    #[inline]
    fn to_f32(self) -> f32 {
        match self {
            Self::Integer(value) => value as f32,
            Self::Float(value) => value as f32,
        }
    }

    #[inline]
    fn to_f64(self) -> f64 {
        match self {
            Self::Integer(value) => value as f64,
            Self::Float(value) => value,
        }
    }

    /// How many steps the float `nearest` must move away from zero to be this value, rounded.
    #[inline]
    fn steps_from(self, nearest: f64, rounding: Rounding) -> i8 {
        let error = match self {
            Self::Integer(value) => (nearest as i128).partial_cmp(&value),
            Self::Float(value) => nearest.partial_cmp(&value),
        };
        rounding.steps(error, nearest.is_sign_negative())
    }
}
