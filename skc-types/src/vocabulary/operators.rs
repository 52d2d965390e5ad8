//! The vectors' operator impls.
//!
//! There are about 1,400, so each body is one call, which is the least work for rustc. For the same
//! reason `R: Into<Self>` covers a vector and a scalar with one impl.

use core::ops::*;

use super::half::skc_half;
use super::lanewise;
use super::types::*;

macro_rules! binary {
    ($name:ident: $($Op:ident $op:ident $Assign:ident $assign:ident,)*) => {$(
        impl<R: Into<Self>> $Op<R> for $name {
            type Output = Self;

            #[inline]
            fn $op(self, other: R) -> Self {
                lanewise::$op(self, other)
            }
        }

        impl<R: Into<Self>> $Assign<R> for $name {
            #[inline]
            fn $assign(&mut self, other: R) {
                lanewise::$assign(self, other)
            }
        }
    )*};
}

macro_rules! scalar_on_the_left {
    ($lane:ident $name:ident: $($Op:ident $op:ident),*) => {$(
        impl $Op<$name> for $lane {
            type Output = $name;

            #[inline]
            fn $op(self, other: $name) -> $name {
                lanewise::$op(self, other)
            }
        }
    )*};
}

macro_rules! unary {
    ($name:ident: $Op:ident $op:ident) => {
        impl $Op for $name {
            type Output = Self;

            #[inline]
            fn $op(self) -> Self {
                lanewise::$op(self)
            }
        }
    };
}

macro_rules! operators {
    (scalar $($rest:tt)*) => {};
    (vector integer $name:ident: [$lane:ident; $width:tt] $($rest:tt)*) => {
        operators!(vector any $name: [$lane; $width]);
        binary! { $name:
            Rem rem RemAssign rem_assign,
            BitAnd bitand BitAndAssign bitand_assign,
            BitOr bitor BitOrAssign bitor_assign,
            BitXor bitxor BitXorAssign bitxor_assign,
            Shl shl ShlAssign shl_assign,
            Shr shr ShrAssign shr_assign,
        }
        scalar_on_the_left!($lane $name: Rem rem, BitAnd bitand, BitOr bitor, BitXor bitxor);
        unary!($name: Not not);
    };
    (vector $family:ident $name:ident: [$lane:ident; $width:tt] $($rest:tt)*) => {
        binary! { $name:
            Add add AddAssign add_assign,
            Sub sub SubAssign sub_assign,
            Mul mul MulAssign mul_assign,
            Div div DivAssign div_assign,
        }
        scalar_on_the_left!($lane $name: Add add, Sub sub, Mul mul, Div div);
        unary!($name: Neg neg);
    };
}

skc_derive::vocabulary!(operators);
