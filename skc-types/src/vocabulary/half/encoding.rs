//! Between binary16's bits and the wider floats.
//!
//! A NaN keeps its sign and the top of its payload and becomes quiet, as it does in hardware.

pub(super) const SIGN: u16 = 0x8000;
pub(super) const INFINITY: u16 = 0x7c00;
pub(super) const QUIET: u16 = 0x0200;

const FRACTION_BITS: u32 = 10;
const FRACTION: u16 = (1 << FRACTION_BITS) - 1;
/// The smallest normal half. Below it the halves are the multiples of `SUBNORMAL_STEP`.
const MIN_NORMAL: f64 = 1.0 / (1 << 14) as f64;
const SUBNORMAL_STEP: f64 = 1.0 / (1 << 24) as f64;

#[inline]
pub(super) const fn decode(half: u16) -> f32 {
    const WIDENED: u32 = 23 - FRACTION_BITS;
    const REBIAS: u32 = (127 - 15) << 23;

    let magnitude = half & !SIGN;
    let bits = if magnitude <= FRACTION {
        (magnitude as f32 * SUBNORMAL_STEP as f32).to_bits()
    } else if magnitude < INFINITY {
        ((magnitude as u32) << WIDENED) + REBIAS
    } else {
        let quiet = if magnitude == INFINITY { 0 } else { QUIET };
        ((magnitude | quiet) as u32) << WIDENED | f32::INFINITY.to_bits()
    };
    f32::from_bits(((half & SIGN) as u32) << 16 | bits)
}

/// Rounds to nearest even.
#[inline]
pub(super) const fn encode(value: f64) -> u16 {
    const DROPPED: u32 = 52 - FRACTION_BITS;
    const REBIAS: u64 = (1023 - 15) << 52;
    /// Its last place is worth `SUBNORMAL_STEP`, so adding it rounds to a count of those.
    const COUNTER: f64 = SUBNORMAL_STEP * (1_u64 << 52) as f64;
    /// Halfway from the largest half to the next step.
    const OVERFLOW: f64 = 65520.0;

    let magnitude = value.abs();
    let bits = magnitude.to_bits();
    let half = if magnitude < MIN_NORMAL {
        (magnitude + COUNTER).to_bits() as u16
    } else if magnitude < OVERFLOW {
        // Just under half a step, or half a step if the kept part is odd. A carry out of the
        // fraction raises the exponent, as it should.
        let nudge = (1 << (DROPPED - 1)) - 1 + (bits >> DROPPED & 1);
        ((bits - REBIAS + nudge) >> DROPPED) as u16
    } else if magnitude.is_nan() {
        INFINITY | QUIET | (bits >> DROPPED) as u16 & FRACTION
    } else {
        INFINITY
    };
    (value.to_bits() >> 48) as u16 & SIGN | half
}
