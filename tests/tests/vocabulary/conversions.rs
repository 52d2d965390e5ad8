//! Conversions between all element types, against definitions that share no code with them.

use std::cmp::Ordering;
use std::fmt::Debug;

use skc_types::Rounding::*;
use skc_types::prelude::*;

use crate::samples::{MODES, samples};

/// Expands `$check!(From, To)` for each pair.
macro_rules! pairs {
    ($check:ident: [$($from:ty),*] to $to:tt) => {$( pairs!($check: $from => $to); )*};
    ($check:ident: $from:ty => [$($to:ty),*]) => {$( $check!($from, $to); )*};
}

#[test]
fn integers_wrap_or_saturate() {
    macro_rules! check {
        ($from:ty, $to:ty) => {
            for value in samples::<$from>(1) {
                let bound = if i128::from(value) < 0 { <$to>::MIN } else { <$to>::MAX };
                assert_eq!(value.convert::<$to>(), value as $to);
                assert_eq!(value.convert_sat::<$to>(), <$to>::try_from(value).unwrap_or(bound));
            }
        };
    }
    pairs!(check: [i8, u8, i16, u16, i32, u32, i64, u64] to [i8, u8, i16, u16, i32, u32, i64, u64]);
}

#[test]
fn floats_round_to_integers_as_std_does_and_saturate() {
    macro_rules! check {
        ($from:ty, $to:ty) => {
            for value in samples::<$from>(2) {
                let wide = f64::from(value);
                let expected = [wide.round_ties_even(), wide.trunc(), wide.ceil(), wide.floor()];
                let expected = expected.map(|whole| whole as $to);
                let rounded = MODES.map(|(mode, _)| value.convert_rounded::<$to>(mode));
                let saturated = MODES.map(|(mode, _)| value.convert_sat_rounded::<$to>(mode));
                assert_eq!([rounded, saturated], [expected; 2], "{value:?}");
                assert_eq!([value.convert::<$to>(), value.convert_sat()], [wide as $to; 2]);
            }
        };
    }
    pairs!(check: [skc_half, f32, f64] to [i8, u8, i16, u16, i32, u32, i64, u64]);
}

/// Checks that the four modes pick from the two floats around a value, or all give the value.
fn assert_brackets(
    value: impl Debug,
    compare_with_value: impl Fn(f64) -> Ordering,
    [nearest, toward_zero, up, down]: [f64; 4],
    after_down: f64,
) {
    if compare_with_value(down).is_eq() {
        assert_eq!([nearest, toward_zero, up], [down; 3], "{value:?}");
    } else {
        assert!(compare_with_value(down).is_lt() && compare_with_value(up).is_gt(), "{value:?}");
        assert_eq!(up, after_down, "{value:?}");
        assert_eq!(toward_zero, if down < 0.0 { up } else { down }, "{value:?}");
        assert!(nearest == up || nearest == down, "{value:?}");
    }
}

#[test]
fn integers_round_to_the_floats_on_either_side() {
    macro_rules! check {
        ($from:ty, $to:ty) => {
            for value in samples::<$from>(3) {
                let rounded = MODES.map(|(mode, _)| value.convert_rounded::<$to>(mode));
                assert_eq!([rounded[0], value.convert()], [value as $to; 2]);
                let compare = |float: f64| (float as i128).cmp(&value.into());
                assert_brackets(
                    value,
                    compare,
                    rounded.map(f64::from),
                    rounded[3].next_up().into(),
                );
            }
        };
    }
    pairs!(check: [i8, u8, i16, u16, i32, u32, i64, u64] to [f32, f64]);
}

#[test]
fn doubles_round_to_the_floats_on_either_side() {
    for value in samples::<f64>(4) {
        let rounded = MODES.map(|(mode, _)| value.convert_rounded::<f32>(mode));
        if value.is_nan() {
            assert!(rounded.iter().all(|float| float.is_nan()));
            continue;
        }
        assert_eq!([rounded[0], value.convert()], [value as f32; 2]);
        assert!(rounded.iter().all(|float| float.is_sign_negative() == value.is_sign_negative()));
        let compare = |float: f64| float.partial_cmp(&value).unwrap();
        assert_brackets(value, compare, rounded.map(f64::from), rounded[3].next_up().into());
    }
}

#[test]
fn integers_round_to_halves_as_their_doubles_do() {
    for value in samples::<i64>(5) {
        for (mode, _) in MODES {
            let expected: skc_half = (value as f64).convert_rounded(mode);
            assert_eq!(value.convert_rounded::<skc_half>(mode), expected, "{value} {mode:?}");
        }
    }
}

#[test]
fn a_vector_converts_lane_by_lane() {
    let floats = skc_float3::new(2.5, -300.7, f32::NAN);
    assert_eq!(floats.convert::<skc_int3>(), skc_int3::new(2, -300, 0));
    assert_eq!(floats.convert_rounded::<skc_long3>(Down), skc_long3::new(2, -301, 0));
    assert_eq!(floats.convert_sat_rounded::<skc_char3>(Up), skc_char3::new(3, -128, 0));
    let integers = skc_int16::from_fn(|lane| 20 * lane as i32 - 20);
    assert_eq!(integers.convert::<skc_uchar16>().s, integers.s.map(|lane| lane as u8));
    assert_eq!(integers.convert_sat::<skc_uchar16>().s, integers.s.map(|n| n.clamp(0, 255) as u8));
}

#[test]
fn reinterpreting_keeps_the_bytes() {
    let bits = skc_uint2::new(0x3f80_0000, 0xc000_0000);
    assert_eq!(bits.reinterpret::<skc_float2>(), skc_float2::new(1.0, -2.0));
    assert_eq!(skc_uchar4::new(1, 2, 3, 4).reinterpret::<u32>(), u32::from_ne_bytes([1, 2, 3, 4]));
}
