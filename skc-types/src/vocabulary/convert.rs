//! The host's twins of `as_*` and `convert_*`.

use core::{array, mem};

use bytemuck::Pod;

use super::lane::{Integer, Lane};
use super::{Rounding, Vector, skc_half};

/// Reinterprets and converts the scalars (`N` is 1) and vectors, as OpenCL does.
///
/// ```
/// use skc_types::Rounding;
/// use skc_types::prelude::*;
///
/// let colour = skc_float4::new(-3.0, 2.5, 3.5, 300.0);
/// let pixel: skc_uchar4 = colour.convert_sat_rounded(Rounding::NearestEven);
/// assert_eq!(pixel, skc_uchar4::new(0, 2, 4, 255));
/// assert_eq!(1.0_f32.reinterpret::<skc_uint>(), 0x3f80_0000);
/// ```
///
/// A conversion keeps the number of lanes:
///
/// ```compile_fail,E0277
/// # use skc_types::prelude::*;
/// skc_float4::splat(1.0).convert::<skc_int3>();
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an OpenCL scalar or vector of width {N}",
    note = "a conversion keeps the number of lanes"
)]
pub trait Convert<const N: usize>: Pod {
    #[doc(hidden)]
    type Element: Lane;

    /// The same bytes as another type of the same size: `SKC_AS(U)`.
    ///
    /// Any other size fails the build:
    ///
    /// ```compile_fail,E0080
    /// # use skc_types::prelude::*;
    /// skc_float4::splat(1.0).reinterpret::<skc_uint2>();
    /// ```
    #[doc(alias = "SKC_AS")]
    #[inline]
    fn reinterpret<U: Pod>(self) -> U {
        const { assert!(size_of::<U>() == size_of::<Self>(), "`reinterpret` needs equal sizes") };
        // SAFETY: both types are `Pod`, and their sizes are equal.
        unsafe { mem::transmute_copy(&self) }
    }

    /// `SKC_CONVERT(U)`: rounds toward zero to an integer, and to nearest even to a float.
    ///
    /// An integer that is out of range wraps. A float that is out of an integer's range saturates
    /// and NaN gives 0, as with `as`; there OpenCL lets a device give anything.
    #[doc(alias = "SKC_CONVERT")]
    #[inline]
    fn convert<U: Convert<N>>(self) -> U {
        self.convert_rounded(U::Element::ROUNDING)
    }

    /// `SKC_CONVERT_MODE(U, rte)` and the like: [`convert`](Self::convert) with a rounding mode.
    #[doc(alias = "SKC_CONVERT_MODE")]
    #[inline]
    fn convert_rounded<U: Convert<N>>(self, rounding: Rounding) -> U {
        each_lane(self, |lane| Lane::from_exact(lane.exact(), rounding))
    }

    /// `SKC_CONVERT_MODE(U, sat)`: clamps to the range of `U`'s integers, and turns NaN into 0.
    ///
    /// As in OpenCL, floats do not saturate:
    ///
    /// ```compile_fail,E0277
    /// # use skc_types::prelude::*;
    /// 1e300.convert_sat::<skc_float>();
    /// ```
    #[inline]
    fn convert_sat<U: Convert<N, Element: Integer>>(self) -> U {
        self.convert_sat_rounded(U::Element::ROUNDING)
    }

    /// `SKC_CONVERT_MODE(U, sat_rte)` and the like: rounds, then saturates.
    #[inline]
    fn convert_sat_rounded<U: Convert<N, Element: Integer>>(self, rounding: Rounding) -> U {
        each_lane(self, |lane| Integer::saturate(lane.exact(), rounding))
    }
}

#[inline]
fn each_lane<T: Convert<N>, U: Convert<N>, const N: usize>(
    from: T,
    convert: impl Fn(T::Element) -> U::Element,
) -> U {
    let from: &[T::Element] = bytemuck::cast_slice(array::from_ref(&from));
    let mut to = [U::zeroed()];
    for (to, &from) in bytemuck::cast_slice_mut(&mut to).iter_mut().zip(&from[..N]) {
        *to = convert(from);
    }
    to[0]
}

#[diagnostic::do_not_recommend]
impl<V: Vector<N>, const N: usize> Convert<N> for V {
    type Element = V::Lane;
}

macro_rules! scalars {
    ($($scalar:ty),*) => {$(
        impl Convert<1> for $scalar {
            type Element = Self;
        }
    )*};
}

scalars!(i8, u8, i16, u16, i32, u32, i64, u64, skc_half, f32, f64);
