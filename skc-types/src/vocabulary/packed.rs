//! The 3-vectors that store no fourth lane. They are for storage, and convert for arithmetic.

use bytemuck::{Pod, Zeroable};

use super::types::*;
use crate::__private::Type;
use crate::Shared;

/// Calls a macro with each type's name, its lane, the vector that it unpacks to, its name in CUDA,
/// and the traits that only integers have.
macro_rules! packed_vectors {
    ($each:ident) => {
        $each!(skc_packed_char3: i8, skc_char3, "char3", Eq, Hash);
        $each!(skc_packed_uchar3: u8, skc_uchar3, "uchar3", Eq, Hash);
        $each!(skc_packed_short3: i16, skc_short3, "short3", Eq, Hash);
        $each!(skc_packed_ushort3: u16, skc_ushort3, "ushort3", Eq, Hash);
        $each!(skc_packed_int3: i32, skc_int3, "int3", Eq, Hash);
        $each!(skc_packed_uint3: u32, skc_uint3, "uint3", Eq, Hash);
        $each!(skc_packed_long3: i64, skc_long3, "longlong3", Eq, Hash);
        $each!(skc_packed_ulong3: u64, skc_ulong3, "ulonglong3", Eq, Hash);
        $each!(skc_packed_float3: f32, skc_float3, "float3");
        $each!(skc_packed_double3: f64, skc_double3, "double3");
    };
}

#[cfg(any(feature = "mint", feature = "serde"))]
pub(super) use packed_vectors;

macro_rules! define {
    ($name:ident: $lane:ident, $vector:ident, $cuda:literal $(, $derive:ident)*) => {
        #[doc = concat!("CUDA's `", $cuda, "`: three `", stringify!($lane), "`, aligned as one of them.")]
        ///
        #[doc = concat!("OpenCL C sees a struct. For arithmetic, convert it to [`", stringify!($vector), "`].")]
        #[derive(Clone, Copy, Debug, Default, PartialEq $(, $derive)*)]
        #[repr(C)]
        #[allow(missing_docs)]
        pub struct $name {
            pub x: $lane,
            pub y: $lane,
            pub z: $lane,
        }

        impl $name {
            /// The vector with these lanes.
            #[inline]
            pub const fn new(x: $lane, y: $lane, z: $lane) -> Self {
                Self { x, y, z }
            }

            /// The vector with this value in every lane.
            #[inline]
            pub const fn splat(lane: $lane) -> Self {
                Self::new(lane, lane, lane)
            }

            /// The vector with these lanes.
            #[inline]
            pub const fn from_array([x, y, z]: [$lane; 3]) -> Self {
                Self { x, y, z }
            }

            /// The lanes, in order.
            #[inline]
            pub const fn to_array(self) -> [$lane; 3] {
                [self.x, self.y, self.z]
            }
        }

        // SAFETY: every lane is a number, for which zero bytes are a value.
        unsafe impl Zeroable for $name {}
        // SAFETY: the lanes take any bits, and fill the struct with no padding.
        unsafe impl Pod for $name {}

        // SAFETY: it is a `repr(C)` struct of these three lanes.
        unsafe impl Shared for $name {
            const TYPE: Type = Type::packed_vector::<Self, $lane>();
        }

        impl From<[$lane; 3]> for $name {
            #[inline]
            fn from(lanes: [$lane; 3]) -> Self {
                Self::from_array(lanes)
            }
        }

        impl From<$name> for [$lane; 3] {
            #[inline]
            fn from(packed: $name) -> Self {
                packed.to_array()
            }
        }

        through_array!($name, $vector);
    };
}

packed_vectors!(define);
