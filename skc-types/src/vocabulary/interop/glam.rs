//! glam's vectors all convert, and the types that have OpenCL's layout are `Shared`.

use glam::*;

use super::through_array;
use crate::Shared;
use crate::description::Type;
use crate::vocabulary::everyday::*;

macro_rules! share {
    ($($glam:ty: $ours:ty,)*) => {$(
        // SAFETY: glam lays out these lanes in this order with no padding, and takes any bits.
        // Its features can change the alignment, so that is checked wherever the type is used.
        unsafe impl Shared for $glam {
            const TYPE: Type = {
                assert!(
                    size_of::<Self>() == size_of::<$ours>()
                        && align_of::<Self>() == align_of::<$ours>(),
                    concat!(
                        "with these features of glam, `", stringify!($glam), "` is not laid out ",
                        "as on a device; turn off `scalar-math`, or use `", stringify!($ours), "`",
                    ),
                );
                <$ours>::TYPE
            };
        }
    )*};
}

share! {
    Vec3A: skc_float3,
    Vec4: skc_float4,
    Quat: skc_float4,
    Mat2: skc_float4,
    Mat3A: [skc_float3; 3],
    Affine3A: [skc_float3; 4],
    Mat4: [skc_float4; 4],
}

through_array!(skc_float3, Vec3A);
through_array!(skc_float4, Vec4);

#[diagnostic::on_unimplemented(
    message = "`{Theirs}` is not aligned as OpenCL's vector is; store a `{Self}`, and convert with `.into()`",
    label = "cannot be shared"
)]
#[allow(unreachable_pub)]
pub trait AlignedAs<Theirs> {}

macro_rules! convert_only {
    ($($glam:ty: $ours:ty,)*) => {$(
        through_array!($ours, $glam);

        #[doc(hidden)]
        // SAFETY: the bound never holds. It is there for its message.
        unsafe impl Shared for $glam where for<'a> $ours: AlignedAs<Self> {
            const TYPE: Type = Type::MARKER;
        }
    )*};
}

convert_only! {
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
}
