//! `half::f16` is OpenCL's `half`.

use half::f16;

use crate::description::Type;
use crate::{Shared, skc_half};

// SAFETY: like `skc_half`, it is a transparent `u16` that holds binary16.
unsafe impl Shared for f16 {
    const TYPE: Type = skc_half::TYPE;
}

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
