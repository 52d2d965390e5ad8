//! Conversions to and from glam's vectors. skc-core says which of glam's types are `Shared`.

use glam::*;

use crate::vocabulary::everyday::*;

macro_rules! convert {
    ($($glam:ty: $ours:ty,)*) => {$(through_array!($ours, $glam);)*};
}

convert! {
    Vec3A: skc_float3, Vec4: skc_float4,
    Vec2: skc_float2, Vec3: skc_float3,
    DVec2: skc_double2, DVec3: skc_double3, DVec4: skc_double4,
    I8Vec2: skc_char2, I8Vec3: skc_char3, I8Vec4: skc_char4,
    U8Vec2: skc_uchar2, U8Vec3: skc_uchar3, U8Vec4: skc_uchar4,
    I16Vec2: skc_short2, I16Vec3: skc_short3, I16Vec4: skc_short4,
    U16Vec2: skc_ushort2, U16Vec3: skc_ushort3, U16Vec4: skc_ushort4,
    IVec2: skc_int2, IVec3: skc_int3, IVec4: skc_int4,
    UVec2: skc_uint2, UVec3: skc_uint3, UVec4: skc_uint4,
    I64Vec2: skc_long2, I64Vec3: skc_long3, I64Vec4: skc_long4,
    U64Vec2: skc_ulong2, U64Vec3: skc_ulong3, U64Vec4: skc_ulong4,
    Vec3: skc_packed_float3, DVec3: skc_packed_double3,
    I8Vec3: skc_packed_char3, U8Vec3: skc_packed_uchar3,
    I16Vec3: skc_packed_short3, U16Vec3: skc_packed_ushort3,
    IVec3: skc_packed_int3, UVec3: skc_packed_uint3,
    I64Vec3: skc_packed_long3, U64Vec3: skc_packed_ulong3,
}
