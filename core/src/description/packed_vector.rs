//! The 3-vectors that store no fourth lane.

use super::{Item, Kind, Repr, Scalar, Type, field, mix_text};
use crate::Shared;

/// Gives skc-types' vector and glam's one identity, so that a header with both defines one type.
#[repr(C)]
struct Lanes<Lane>([Lane; 3]);

impl Type {
    /// For a `repr(C)` struct `T` of the fields `x`, `y` and `z`.
    pub const fn packed_vector<T, Lane: Shared>() -> Self {
        assert!(
            size_of::<T>() == size_of::<Lanes<Lane>>() && align_of::<T>() == align_of::<Lane>()
        );
        let name = match Lane::TYPE.kind {
            Kind::Scalar(Scalar::Char) => "skc_packed_char3",
            Kind::Scalar(Scalar::Uchar) => "skc_packed_uchar3",
            Kind::Scalar(Scalar::Short) => "skc_packed_short3",
            Kind::Scalar(Scalar::Ushort) => "skc_packed_ushort3",
            Kind::Scalar(Scalar::Int) => "skc_packed_int3",
            Kind::Scalar(Scalar::Uint) => "skc_packed_uint3",
            Kind::Scalar(Scalar::Long) => "skc_packed_long3",
            Kind::Scalar(Scalar::Ulong) => "skc_packed_ulong3",
            Kind::Scalar(Scalar::Float) => "skc_packed_float3",
            Kind::Scalar(Scalar::Double) => "skc_packed_double3",
            _ => panic!("CUDA has no 3-vector of this type"),
        };
        let item = Item::new("skc_types", name, mix_text(0, name));
        let fields = const { &[field::<Lane>("x"), field::<Lane>("y"), field::<Lane>("z")] };
        let mut ty = Self::record::<Lanes<Lane>>(item, Repr::STRUCT, fields);
        let Kind::Record(record) = &mut ty.kind else { unreachable!() };
        record.is_packed_vector = true;
        ty
    }
}
