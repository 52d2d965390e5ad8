//! What the self-test sends round: every built-in type, and the shapes that compilers get wrong.

use skc_codegen::Header;
use skc_types::prelude::*;

macro_rules! header {
    ($name:literal: $($ty:ty)*) => { Header::new($name)$(.with::<$ty>())* };
}

/// Each header is one program, so a type that breaks a compiler takes few others with it.
pub(super) fn all() -> [Header; 18] {
    [
        header!("bool.h": skc_bool),
        header!("char.h": skc_char skc_char2 skc_char3 skc_char4 skc_char8 skc_char16),
        header!("uchar.h": skc_uchar skc_uchar2 skc_uchar3 skc_uchar4 skc_uchar8 skc_uchar16),
        header!("short.h": skc_short skc_short2 skc_short3 skc_short4 skc_short8 skc_short16),
        header!("ushort.h": skc_ushort skc_ushort2 skc_ushort3 skc_ushort4 skc_ushort8 skc_ushort16),
        header!("int.h": skc_int skc_int2 skc_int3 skc_int4 skc_int8 skc_int16),
        header!("uint.h": skc_uint skc_uint2 skc_uint3 skc_uint4 skc_uint8 skc_uint16),
        header!("long.h": skc_long skc_long2 skc_long3 skc_long4 skc_long8 skc_long16),
        header!("ulong.h": skc_ulong skc_ulong2 skc_ulong3 skc_ulong4 skc_ulong8 skc_ulong16),
        header!("half.h": skc_half skc_half2 skc_half3 skc_half4 skc_half8 skc_half16),
        header!("float.h": skc_float skc_float2 skc_float3 skc_float4 skc_float8 skc_float16),
        header!("double.h": skc_double skc_double2 skc_double3 skc_double4 skc_double8 skc_double16),
        header!("packed_vectors.h":
            skc_packed_char3 skc_packed_uchar3 skc_packed_short3 skc_packed_ushort3 skc_packed_int3
            skc_packed_uint3 skc_packed_long3 skc_packed_ulong3 skc_packed_float3 skc_packed_double3
        ),
        Header::new("structs.h").with_module(structs::MODULE),
        Header::new("unions.h").with_module(unions::MODULE),
        Header::new("packing.h").with_module(packing::MODULE),
        Header::new("tails.h").with_module(tails::MODULE),
        Header::new("constants.h").with_module(constants::MODULE),
    ]
}

/// Declares `repr(C)` records that only the device reads.
macro_rules! records {
    ($module:ident: $(
        $(#[$attribute:meta])* $keyword:ident $name:ident { $($(#[$option:meta])* $field:ident: $ty:ty),* }
    )*) => {
        #[skc_types::module]
        mod $module {
            use super::*;
            $(
                #[derive(Clone, Copy, Shared)]
                #[repr(C)]
                $(#[$attribute])*
                pub(super) $keyword $name { $($(#[$option])* $field: $ty),* }
            )*
        }
    };
}

records! { structs:
    struct AfterFloat3 { direction: skc_float3, id: u32 }
    struct Holes { a: u8, b: u16, c: u8, d: u64, e: u8, f: skc_float2 }
    struct TailPadding { wide: i64, narrow: u8 }
    struct PaddedElements { items: [TailPadding; 2], last: u8 }
    struct Grid { tag: u8, cells: [[i16; 3]; 2], points: [skc_char3; 3] }
    struct Widest { tag: u8, lanes: skc_long16 }
    struct Halves { scalar: skc_half, vector: skc_half4, three: skc_half3 }
    struct Doubles { tag: u8, scalar: f64, vector: skc_double3 }
    struct Booleans { first: bool, count: u32, flags: [skc_bool; 3] }
    struct Volatile { tag: u8, #[skc(volatile)] counter: u32 }
}

records! { packing:
    #[repr(packed)] struct Packed { kind: u8, len: u32, sum: u16, offset: u64 }
    #[repr(packed(2))] struct PackedTo2 { kind: u8, len: u32, offset: u64 }
    struct AroundPacked { version: u8, packed: Packed, after: u32 }
    #[repr(align(64))] struct OverAligned { weight: f32, kind: i32 }
    struct AroundAligned { tag: u8, aligned: OverAligned }
}

records! { tails:
    struct Flexible { counts: skc_uint4, len: u32, #[skc(flexible)] items: [skc_uint2; 0] }
}

records! { unions:
    union Views { vector: skc_float8, array: [f32; 8], words: skc_ulong4 }
    union Uneven { byte: u8, words: [u32; 3], wide: u64 }
    struct Gap { narrow: u8, wide: u32 }
    union OverPadding { gap: Gap, bytes: [u8; 8] }
    union FourthLane { colour: skc_float3, words: [i32; 4] }
    #[skc(skip)] struct Pair { low: u32, high: u32 }
    #[skc(skip)] union Either { whole: u64, #[skc(anonymous)] pair: Pair }
    struct Anonymous { tag: u8, #[skc(anonymous)] either: Either, trailer: u16 }
}

#[skc_types::module]
#[expect(dead_code, reason = "only the device reads these")]
mod constants {
    use skc_types::prelude::*;

    pub(super) const LEAST_INT: i32 = i32::MIN;
    pub(super) const LEAST_LONG: i64 = i64::MIN;
    pub(super) const TOP_BIT: u32 = 1 << 31;
    pub(super) const GREATEST_ULONG: u64 = u64::MAX;
    pub(super) const TENTH: f32 = 0.1;
    pub(super) const NEGATIVE_ZERO: f32 = -0.0;
    pub(super) const GREATEST_FLOAT: f32 = f32::MAX;
    pub(super) const DOUBLE_TENTH: f64 = 0.1;
    pub(super) const UP: skc_float3 = skc_float3::new(0.0, 1.0, 0.0);
    pub(super) const TABLE: [[u16; 3]; 2] = [[1, 2, 3], [0xFFFF, 0x8000, 0]];

    #[derive(Clone, Copy, Shared)]
    #[repr(i8)]
    pub(super) enum Sign {
        Negative = -1,
        Positive = 1,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C, u32)]
    pub(super) enum Shape {
        Point,
        Circle { radius: f32 },
        Line { ends: [skc_float2; 2], sign: Sign },
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(transparent)]
    #[skc(bits(id: u32 = 26, run: u32 = 12, step: i32 = 6, spare: u32 = 20))]
    pub(super) struct BitFields(skc_uint2);
}
