//! Every half, and every boundary between two.

use skc_types::WrongLength;
use skc_types::prelude::*;

use crate::samples::{MODES, samples};

/// The value of a positive encoding, by IEEE 754's formula. That of infinity gives 65536.
fn value(bits: u16) -> f64 {
    let (exponent, fraction) = (i32::from(bits >> 10), f64::from(bits & 0x3ff) / 1024.0);
    match exponent {
        0 => fraction * 2_f64.powi(-14),
        _ => (1.0 + fraction) * 2_f64.powi(exponent - 15),
    }
}

fn in_each_mode(value: impl skc_types::Convert<1>) -> [u16; 4] {
    MODES.map(|(mode, _)| value.convert_rounded::<skc_half>(mode).to_bits())
}

#[test]
fn every_finite_half_widens_exactly_and_comes_back() {
    for bits in 0..0x7c00 {
        for (bits, expected) in [(bits, value(bits)), (bits | 0x8000, -value(bits))] {
            let half = skc_half::from_bits(bits);
            assert!(half.is_finite() && !half.is_nan());
            assert_eq!(half.to_f64().to_bits(), expected.to_bits());
            assert_eq!(in_each_mode(half.to_f32()), [bits; 4]);
        }
    }
}

#[test]
fn every_boundary_rounds_correctly_in_each_mode() {
    macro_rules! check {
        ($float:ty) => {
            for below in 0..0x7c00 {
                let above = below + 1;
                let (low, high) = (value(below) as $float, value(above) as $float);
                let tie = (low + high) / 2.0;
                for (float, nearest) in [
                    (low.next_up(), below),
                    (tie.next_down(), below),
                    (tie, above & !1),
                    (tie.next_up(), above),
                    (high.next_down(), above),
                ] {
                    assert_eq!(in_each_mode(float), [nearest, below, above, below], "{float:e}");
                    let negative = [nearest, below, below, above].map(|bits| bits | 0x8000);
                    assert_eq!(in_each_mode(-float), negative, "-{float:e}");
                }
            }
        };
    }
    check!(f32);
    check!(f64);
}

#[test]
fn overflow_stops_at_the_largest_half_unless_the_mode_leads_away() {
    assert_eq!(in_each_mode(1e300), [0x7c00, 0x7bff, 0x7c00, 0x7bff]);
    assert_eq!(in_each_mode(i64::MIN), [0xfc00, 0xfbff, 0xfbff, 0xfc00]);
    assert_eq!(in_each_mode(f32::NEG_INFINITY), [0xfc00; 4]);
}

#[test]
fn a_nan_stays_a_nan() {
    for bits in (0x7c01..=0x7fff).chain(0xfc01..=0xffff) {
        let half = skc_half::from_bits(bits);
        assert!(half.is_nan() && !half.is_finite() && half.to_f32().is_nan());
        assert_eq!(half.partial_cmp(&half), None);
    }
    // No bit of this payload fits a half.
    assert!(skc_half::from_f64(f64::from_bits(0x7ff0_0000_0000_0001)).is_nan());
}

#[test]
fn the_constants_are_binary16s() {
    let constants = [skc_half::ONE, skc_half::MIN, skc_half::MIN_POSITIVE, skc_half::EPSILON];
    assert_eq!(constants.map(skc_half::to_bits), [0x3c00, 0xfbff, 0x0400, 0x1400]);
    assert!(skc_half::NEG_INFINITY < skc_half::MIN && skc_half::NAN.is_nan());
    assert_eq!(format!("{0} {0:?} {0:.2}", skc_half::MAX), "65504 65504.0 65504.00");
}

#[test]
fn slices_convert_as_single_values_do_at_any_length() {
    let all: Vec<_> = (0..=u16::MAX).map(skc_half::from_bits).collect();
    let random = samples::<f32>(6);
    for length in (0..20).chain([all.len()]) {
        let halves = &all[all.len() - length..];
        let mut floats = vec![0.0; length];
        skc_half::to_f32_slice(halves, &mut floats).unwrap();
        assert!(floats.iter().zip(halves).all(|(f, half)| f.to_bits() == half.to_f32().to_bits()));

        let floats = &random[..length.min(random.len())];
        let mut halves = vec![skc_half::ZERO; floats.len()];
        skc_half::from_f32_slice(floats, &mut halves).unwrap();
        for (half, &float) in halves.iter().zip(floats) {
            assert_eq!(half.to_bits(), skc_half::from_f32(float).to_bits(), "{float:e}");
        }
    }
}

#[test]
fn slices_of_different_lengths_are_an_error_and_stay_as_they_were() {
    let (mut floats, mut halves) = ([2.0; 9], [skc_half::ONE; 8]);
    let narrowed = skc_half::from_f32_slice(&floats, &mut halves);
    assert_eq!(narrowed, Err(WrongLength { expected: 9, found: 8 }));
    let widened = skc_half::to_f32_slice(&halves, &mut floats);
    assert_eq!(widened, Err(WrongLength { expected: 8, found: 9 }));
    assert_eq!((floats, halves), ([2.0; 9], [skc_half::ONE; 8]));
}
