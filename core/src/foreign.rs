//! Other crates' types that have OpenCL's layout, and those that only look as if they had.

#[cfg(feature = "half")]
// SAFETY: it is a transparent `u16` that holds an IEEE 754 binary16, and takes any bits.
unsafe impl crate::Shared for half::f16 {
    const TYPE: crate::description::Type =
        crate::description::Type::scalar::<Self>(crate::description::Scalar::Half);
}

#[cfg(feature = "glam")]
mod glam {
    use glam::*;

    use crate::Shared;
    use crate::description::{Scalar, Type};
    use crate::shared::refuse;

    macro_rules! share {
        ($($glam:ty: $size:literal, $ty:expr;)*) => {$(
            // SAFETY: glam lays out these lanes in this order with no padding, and takes any bits.
            // Its features can change the layout, so that is checked wherever the type is used.
            unsafe impl Shared for $glam {
                const TYPE: Type = {
                    assert!(
                        size_of::<Self>() == $size && align_of::<Self>() == 16,
                        concat!(
                            "with these features of glam, `", stringify!($glam), "` is not laid out ",
                            "as on a device; turn off `scalar-math`, or use the `skc_*` vectors",
                        ),
                    );
                    $ty
                };
            }
        )*};
    }

    share! {
        Vec3A: 16, Type::vector::<Self>(Scalar::Float, 3);
        Vec4: 16, Type::vector::<Self>(Scalar::Float, 4);
        Quat: 16, Vec4::TYPE;
        Mat2: 16, Vec4::TYPE;
        Mat3A: 48, <[Vec3A; 3]>::TYPE;
        Affine3A: 64, <[Vec3A; 4]>::TYPE;
        Mat4: 64, <[Vec4; 4]>::TYPE;
    }

    macro_rules! share_packed {
        ($($glam:ty: $lane:ty),*) => {$(
            // SAFETY: it is a `repr(C)` struct of these three lanes, and takes any bits.
            unsafe impl Shared for $glam {
                const TYPE: Type = Type::packed_vector::<Self, $lane>();
            }
        )*};
    }

    share_packed! {
        Vec3: f32, DVec3: f64, I8Vec3: i8, U8Vec3: u8, I16Vec3: i16, U16Vec3: u16, IVec3: i32,
        UVec3: u32, I64Vec3: i64, U64Vec3: u64
    }

    refuse! {
        AlignedAsOnDevice "`{T}` is not aligned as a device's vector is; store the `skc_*` vector with the same lanes, and convert with `.into()`":
            [] Vec2, [] DVec2, [] DVec4, [] I8Vec2, [] I8Vec4, [] U8Vec2, [] U8Vec4, [] I16Vec2,
            [] I16Vec4, [] U16Vec2, [] U16Vec4, [] IVec2, [] IVec4, [] UVec2, [] UVec4, [] I64Vec2,
            [] I64Vec4, [] U64Vec2, [] U64Vec4;
    }
}
