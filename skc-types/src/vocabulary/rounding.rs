//! OpenCL's four rounding modes.

use core::cmp::Ordering;

/// Where a conversion goes when the value lies between two that the result can hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Rounding {
    /// `rte`: to the nearer, and from a tie to the even one. The default for float results.
    #[doc(alias = "rte")]
    NearestEven,
    /// `rtz`: toward zero. The default for integer results.
    #[doc(alias = "rtz")]
    TowardZero,
    /// `rtp`: toward positive infinity.
    #[doc(alias = "rtp")]
    Up,
    /// `rtn`: toward negative infinity.
    #[doc(alias = "rtn")]
    Down,
}

impl Rounding {
    /// How many steps away from zero the right result is from the nearest one: -1, 0 or 1.
    ///
    /// `error` compares the nearest result with the exact value, and is `None` for NaN. A float's
    /// encoding counts its steps from zero, so the answer can be added to its bits.
    #[inline]
    pub(super) fn steps(self, error: Option<Ordering>, is_negative: bool) -> i8 {
        let goes_up = match self {
            Self::NearestEven => return 0,
            Self::TowardZero => is_negative,
            Self::Up => true,
            Self::Down => false,
        };
        let wrong_side = if goes_up { Ordering::Less } else { Ordering::Greater };
        if error != Some(wrong_side) {
            0
        } else if goes_up == is_negative {
            -1
        } else {
            1
        }
    }

    /// A number that `as` truncates to the rounded value. (`core` has no `floor` or `ceil`.)
    #[inline]
    pub(super) fn before_truncation(self, value: f64) -> f64 {
        /// From here up an `f64` has no fraction, so adding this rounds one away.
        const WHOLE: f64 = (1_u64 << 52) as f64;

        if self == Self::TowardZero {
            return value;
        }
        let magnitude = value.abs();
        let nearest = if magnitude < WHOLE { magnitude + WHOLE - WHOLE } else { magnitude };
        let steps = self.steps(nearest.copysign(value).partial_cmp(&value), value < 0.0);
        (nearest + f64::from(steps)).copysign(value)
    }
}
