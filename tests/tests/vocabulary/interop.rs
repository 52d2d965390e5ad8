//! The optional features.

use skc_types::prelude::*;

#[test]
fn foreign_types_with_opencls_layout_are_described_as_ours() {
    fn assert_same<Theirs: Shared, Ours: Shared>() {
        assert_eq!(Theirs::TYPE.summary.fingerprint, Ours::TYPE.summary.fingerprint);
    }
    assert_same::<half::f16, skc_half>();
    assert_same::<glam::Vec3A, skc_float3>();
    assert_same::<glam::Vec3, skc_packed_float3>();
    assert_same::<glam::I16Vec3, skc_packed_short3>();
    assert_same::<glam::Vec4, skc_float4>();
    assert_same::<glam::Quat, skc_float4>();
    assert_same::<glam::Mat2, skc_float4>();
    assert_same::<glam::Mat3A, [skc_float3; 3]>();
    assert_same::<glam::Affine3A, [skc_float3; 4]>();
    assert_same::<glam::Mat4, [skc_float4; 4]>();
}

#[test]
fn a_glam_transform_is_stored_as_its_columns() {
    let transform = glam::Affine3A::from_cols_array(&std::array::from_fn(|index| index as f32));
    // SAFETY: this is the read that sharing it makes, and the sizes are checked by `transmute`.
    let columns: [skc_float3; 4] = unsafe { std::mem::transmute(transform) };
    assert_eq!(columns.map(skc_float3::to_array), transform.to_cols_array_2d());
}

#[test]
fn glam_vectors_convert_both_ways() {
    let ours = skc_float3::new(1.0, 2.0, 3.0);
    assert_eq!(glam::Vec3::from(ours), glam::vec3(1.0, 2.0, 3.0));
    assert_eq!(skc_float3::from(glam::vec3a(1.0, 2.0, 3.0)), ours);
    assert_eq!(skc_uchar4::from(glam::u8vec4(1, 2, 3, 4)), skc_uchar4::new(1, 2, 3, 4));
    assert_eq!(glam::DVec2::from(skc_double2::new(1.0, 2.0)), glam::dvec2(1.0, 2.0));
}

#[test]
fn mint_vectors_and_points_convert_both_ways() {
    let point = mint::Point3 { x: 1, y: 2, z: 3 };
    assert_eq!(skc_short3::from(point), skc_short3::new(1, 2, 3));
    assert_eq!(mint::Vector2::from(skc_float2::new(1.0, 2.0)), mint::Vector2 { x: 1.0, y: 2.0 });
}

#[test]
fn f16_converts_both_ways() {
    assert_eq!(skc_half::from(half::f16::MAX), skc_half::MAX);
    assert_eq!(half::f16::from(skc_half::EPSILON), half::f16::EPSILON);
}

#[test]
fn serde_sees_plain_arrays_numbers_and_booleans() {
    let half = skc_half::from_f32(1.5);
    let value = (skc_int3::new(1, -2, 3), skc_half2::splat(half), skc_bool::new(true));
    let text = "[[1,-2,3],[1.5,1.5],true]";
    assert_eq!(serde_json::to_string(&value).unwrap(), text);
    assert_eq!(serde_json::from_str::<(_, _, _)>(text).unwrap(), value);

    let error = serde_json::from_str::<skc_int3>("[1,2]").unwrap_err().to_string();
    assert!(error.contains("expected an array of length 3"), "{error}");
}

#[test]
fn every_finite_half_survives_json() {
    let halves: Vec<_> = (0..0x7c00).map(skc_half::from_bits).collect();
    let text = serde_json::to_string(&halves).unwrap();
    assert_eq!(serde_json::from_str::<Vec<skc_half>>(&text).unwrap(), halves);
}

#[test]
fn packed_vectors_keep_their_lanes_through_every_conversion() {
    let packed = skc_packed_int3::new(1, -2, 3);
    assert_eq!(skc_int3::from(packed), skc_int3::new(1, -2, 3));
    assert_eq!(skc_packed_int3::from(skc_int3::new(1, -2, 3)), packed);
    assert_eq!(glam::IVec3::from(packed), glam::ivec3(1, -2, 3));
    assert_eq!(skc_packed_int3::from(mint::Point3 { x: 1, y: -2, z: 3 }), packed);
    assert_eq!(serde_json::to_string(&packed).unwrap(), "[1,-2,3]");
    assert_eq!(bytemuck::cast::<_, [i32; 3]>(packed), [1, -2, 3]);
}
