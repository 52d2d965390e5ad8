//! Conversions to and from `half::f16`, which skc-core makes `Shared`.

use half::f16;

use crate::skc_half;

impl From<f16> for skc_half {
    #[inline]
    fn from(half: f16) -> Self {
        Self::from_bits(half.to_bits())
    }
}

impl From<skc_half> for f16 {
    #[inline]
    fn from(half: skc_half) -> Self {
        Self::from_bits(half.to_bits())
    }
}
