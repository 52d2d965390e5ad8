//! Layout, construction and inspection.

use std::hash::{BuildHasher, RandomState};

use skc_types::prelude::*;
use skc_types::{Vector, WrongLength};

/// The lanes 1, 2, 3 and so on.
fn counting<V: Vector<N, Lane: skc_types::Convert<1>>, const N: usize>() -> V {
    V::from_fn(|index| (index as u8 + 1).convert())
}

#[test]
fn every_type_has_opencls_size_and_alignment_and_its_lanes_in_order() {
    macro_rules! check {
        ($($size:literal: $scalar:ty, $($vector:ty),*;)*) => {$(
            assert_eq!(size_of::<$scalar>(), $size);
            let mut widths = [(2, 2), (3, 4), (4, 4), (8, 8), (16, 16)].into_iter();
            $(
                let (width, stored) = widths.next().unwrap();
                assert_eq!(size_of::<$vector>(), $size * stored, stringify!($vector));
                assert_eq!(align_of::<$vector>(), $size * stored, stringify!($vector));

                let vector: $vector = counting();
                let lanes: Vec<$scalar> = (1..=width as u8).map(|lane| lane.convert()).collect();
                assert_eq!(vector.to_array()[..], lanes);
                assert_eq!(bytemuck::cast_slice::<_, $scalar>(&[vector])[..width], lanes);
                assert_eq!(<$vector>::from_array(vector.to_array()), vector);
                assert_eq!(vector.hi().reinterpret::<[$scalar; size_of::<$vector>() / $size / 2]>()[0], lanes[stored / 2]);
            )*
        )*};
    }
    check! {
        1: skc_char, skc_char2, skc_char3, skc_char4, skc_char8, skc_char16;
        1: skc_uchar, skc_uchar2, skc_uchar3, skc_uchar4, skc_uchar8, skc_uchar16;
        2: skc_short, skc_short2, skc_short3, skc_short4, skc_short8, skc_short16;
        2: skc_ushort, skc_ushort2, skc_ushort3, skc_ushort4, skc_ushort8, skc_ushort16;
        2: skc_half, skc_half2, skc_half3, skc_half4, skc_half8, skc_half16;
        4: skc_int, skc_int2, skc_int3, skc_int4, skc_int8, skc_int16;
        4: skc_uint, skc_uint2, skc_uint3, skc_uint4, skc_uint8, skc_uint16;
        4: skc_float, skc_float2, skc_float3, skc_float4, skc_float8, skc_float16;
        8: skc_long, skc_long2, skc_long3, skc_long4, skc_long8, skc_long16;
        8: skc_ulong, skc_ulong2, skc_ulong3, skc_ulong4, skc_ulong8, skc_ulong16;
        8: skc_double, skc_double2, skc_double3, skc_double4, skc_double8, skc_double16;
    }
}

#[test]
fn constructors_work_in_constants() {
    const UP: skc_half3 = skc_half3::new(skc_half::ZERO, skc_half::from_f32(2.0), skc_half::ZERO);
    const SEVENS: [u8; 16] = skc_uchar16::splat(7).to_array();
    assert_eq!(UP.y.to_bits(), 0x4000);
    assert_eq!(SEVENS, [7; 16]);
}

#[test]
fn fields_indices_and_arrays_name_the_same_lanes() {
    let mut vector = skc_int4 { x: 1, y: 2, z: 3, w: 4 };
    vector[0] = 10;
    vector.as_array_mut()[1] = 20;
    vector.z = 30;
    assert_eq!((vector.x, vector.y, vector[2], vector[3]), (10, 20, 30, 4));
    assert_eq!(<[i32; 4]>::from(vector), [10, 20, 30, 4]);
    assert_eq!(skc_int4::from([10, 20, 30, 4]), vector);
    assert_eq!(counting::<skc_int8, _>().s[5], 6);
    assert_eq!(skc_double2::default(), skc_double2::splat(0.0));
}

#[test]
fn halves_of_a_vector_are_opencls() {
    let wide: skc_int8 = counting();
    assert_eq!(
        [wide.lo(), wide.hi(), wide.even(), wide.odd()].map(skc_int4::to_array),
        [[1, 2, 3, 4], [5, 6, 7, 8], [1, 3, 5, 7], [2, 4, 6, 8]]
    );
    let pair: skc_int2 = counting();
    assert_eq!([pair.lo(), pair.hi(), pair.even(), pair.odd()], [1, 2, 1, 2]);
}

#[test]
fn the_fourth_lane_of_width_3_is_copied_and_otherwise_ignored() {
    let clean = skc_int3::new(1, 2, 3);
    let dirty: skc_int3 = skc_int4::new(1, 2, 3, 99).reinterpret();
    assert_eq!(dirty.reinterpret::<skc_int4>().w, 99);
    assert_eq!(dirty, clean);
    assert_eq!(format!("{dirty:?}"), "skc_int3(1, 2, 3)");
    let hasher = RandomState::new();
    assert_eq!(hasher.hash_one(dirty), hasher.hash_one(clean));
    assert_ne!(hasher.hash_one(dirty), hasher.hash_one(skc_int3::new(1, 2, 4)));
    assert_eq!([dirty.hi(), dirty.odd()].map(skc_int2::to_array), [[3, 0], [2, 0]]);
}

#[test]
fn new_values_of_width_3_have_a_zero_fourth_lane() {
    let dirty: skc_float3 = skc_float4::splat(5.0).reinterpret();
    for value in [skc_float3::splat(1.0), dirty / 2.0, dirty + dirty, -dirty, dirty.convert()] {
        assert_eq!(value.reinterpret::<skc_uint4>().w, 0);
    }
}

#[test]
#[should_panic = "the len is 3 but the index is 3"]
fn the_fourth_lane_of_width_3_has_no_index() {
    let _ = skc_float3::splat(1.0)[3];
}

#[test]
fn a_slice_of_another_length_is_an_error() {
    assert_eq!(skc_uint2::from_slice(&[1, 2]), Ok(skc_uint2::new(1, 2)));
    assert_eq!(skc_uint2::from_slice(&[1, 2, 3]), Err(WrongLength { expected: 2, found: 3 }));
    let error = skc_uint3::from_slice(&[]).unwrap_err();
    assert_eq!(error.to_string(), "expected a slice of length 3, but its length is 0");
}

#[test]
fn floats_compare_by_value_and_take_format_options() {
    assert_eq!(skc_half2::splat(skc_half::ZERO), skc_half2::splat(-skc_half::ZERO));
    assert_ne!(skc_float2::new(1.0, f32::NAN), skc_float2::new(1.0, f32::NAN));
    assert_eq!(format!("{:.1?}", skc_float2::new(0.26, 3.0)), "skc_float2(0.3, 3.0)");
}

#[test]
fn any_byte_but_zero_is_a_true_skc_bool() {
    let hasher = RandomState::new();
    for byte in 0..=u8::MAX {
        let (stored, expected) = (byte.reinterpret::<skc_bool>(), skc_bool::from(byte != 0));
        assert_eq!(bool::from(stored), byte != 0);
        assert_eq!(stored, expected);
        assert_eq!(hasher.hash_one(stored), hasher.hash_one(expected));
    }
}
