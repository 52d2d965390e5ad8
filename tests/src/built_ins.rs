//! Every type that skc-types has, but for the atomics.

use skc_codegen::Header;
use skc_types::prelude::*;

/// How many types [`header`] has.
pub const COUNT: usize = 78;

pub fn header() -> Header {
    macro_rules! header_with {
        ($($ty:ident)*) => { Header::new("built-ins.h")$(.with::<$ty>())* };
    }
    header_with!(
        skc_char skc_char2 skc_char3 skc_char4 skc_char8 skc_char16
        skc_uchar skc_uchar2 skc_uchar3 skc_uchar4 skc_uchar8 skc_uchar16
        skc_short skc_short2 skc_short3 skc_short4 skc_short8 skc_short16
        skc_ushort skc_ushort2 skc_ushort3 skc_ushort4 skc_ushort8 skc_ushort16
        skc_int skc_int2 skc_int3 skc_int4 skc_int8 skc_int16
        skc_uint skc_uint2 skc_uint3 skc_uint4 skc_uint8 skc_uint16
        skc_long skc_long2 skc_long3 skc_long4 skc_long8 skc_long16
        skc_ulong skc_ulong2 skc_ulong3 skc_ulong4 skc_ulong8 skc_ulong16
        skc_half skc_half2 skc_half3 skc_half4 skc_half8 skc_half16
        skc_float skc_float2 skc_float3 skc_float4 skc_float8 skc_float16
        skc_double skc_double2 skc_double3 skc_double4 skc_double8 skc_double16
        skc_bool
        skc_packed_char3 skc_packed_uchar3 skc_packed_short3 skc_packed_ushort3 skc_packed_int3
        skc_packed_uint3 skc_packed_long3 skc_packed_ulong3 skc_packed_float3 skc_packed_double3
    )
    .with::<DeviceAddress<skc_float4>>()
}
