//! The operators' meaning, above all where it is not Rust's or where OpenCL leaves it open.

use skc_types::prelude::*;

#[test]
fn integers_wrap() {
    assert_eq!(skc_uchar2::new(250, 3) + 10, skc_uchar2::new(4, 13));
    assert_eq!(skc_uint2::new(0, 5) - 1, skc_uint2::new(SKC_UINT_MAX, 4));
    assert_eq!(skc_short2::new(256, -3) * 256, skc_short2::new(0, -768));
    assert_eq!(-skc_int2::new(SKC_INT_MIN, 1), skc_int2::new(SKC_INT_MIN, -1));
    assert_eq!(-skc_uchar2::new(1, 0), skc_uchar2::new(255, 0));
}

#[test]
fn shift_counts_are_masked_to_the_lane() {
    assert_eq!(skc_uchar2::new(1, 1) << skc_uchar2::new(9, 8), skc_uchar2::new(2, 1));
    assert_eq!(skc_int2::new(-8, 8) >> 33, skc_int2::new(-4, 4));
    assert_eq!(skc_long2::splat(1) << -1, skc_long2::splat(SKC_LONG_MIN));
}

#[test]
fn every_integer_division_has_a_result() {
    let (left, right) = (skc_int4::new(7, -7, SKC_INT_MIN, -7), skc_int4::new(0, 0, -1, 2));
    assert_eq!(left / right, skc_int4::new(0, 0, SKC_INT_MIN, -3));
    assert_eq!(left % right, skc_int4::new(7, -7, 0, -1));
}

#[test]
fn a_scalar_goes_on_either_side() {
    let floats = skc_float3::new(1.0, 2.0, 4.0);
    assert_eq!(floats / 2.0, skc_float3::new(0.5, 1.0, 2.0));
    assert_eq!(2.0 / floats, skc_float3::new(2.0, 1.0, 0.5));
    assert_eq!(10 - skc_uint2::new(1, 2), skc_uint2::new(9, 8));
    assert_eq!(7 % skc_uint2::new(4, 5), skc_uint2::new(3, 2));
    assert_eq!(skc_half::ONE - skc_half2::splat(skc_half::ONE), skc_half2::default());
}

#[test]
fn each_operator_and_its_assignment_do_what_the_lanes_do() {
    macro_rules! check {
        ($left:expr, $right:expr, $($op:tt $assign:tt)*) => {$(
            let (left, right) = ($left, $right);
            let mut assigned = left;
            assigned $assign right;
            assert_eq!(assigned, left $op right);
            for lane in 0..left.as_array().len() {
                assert_eq!(assigned[lane], left[lane] $op right[lane], stringify!($op));
            }
        )*};
    }
    let integers = skc_int16::from_fn(|lane| 1000 - 171 * lane as i32);
    let counts = skc_int16::from_fn(|lane| lane as i32 + 2);
    check!(integers, counts, + += - -= * *= / /= % %= & &= | |= ^ ^= << <<= >> >>=);
    check!(integers.convert::<skc_float16>(), counts.convert::<skc_float16>(), + += - -= * *= / /=);
    check!(integers.convert::<skc_half16>(), counts.convert::<skc_half16>(), + += - -= * *= / /=);
    assert_eq!(!integers, -integers - 1);
}
