// What the definitions below are written with.
#if SKC_ON_DEVICE
#define SKC_CONSTANT static __constant __attribute__((__unused__))
#define SKC_I64(digits) digits##L
#define SKC_U64(digits) digits##UL
#define SKC_LANES2(a, b) { a, b }
#define SKC_LANES3(a, b, c) { a, b, c }
#define SKC_LANES4(a, b, c, d) { a, b, c, d }
#define SKC_LANES8(a, b, c, d, e, f, g, h) { a, b, c, d, e, f, g, h }
#define SKC_LANES16(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p) \
    { a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p }
#elif !SKC_CUDA
#include <stddef.h>
#include <stdint.h>
#define SKC_CONSTANT static const
#define SKC_I64(digits) INT64_C(digits)
#define SKC_U64(digits) UINT64_C(digits)
#define SKC_LANES2(...) { { __VA_ARGS__ } }
#define SKC_LANES3 SKC_LANES2
#define SKC_LANES4 SKC_LANES2
#define SKC_LANES8 SKC_LANES2
#define SKC_LANES16 SKC_LANES2
#endif
SKC_INLINE skc_ulong skc_join(skc_uint2 skc_word) {
    union { skc_uint2 skc_vector; skc_uint skc_lanes[2]; } skc_both = { skc_word };
    return (skc_ulong)skc_both.skc_lanes[1] << 32 | skc_both.skc_lanes[0];
}
SKC_INLINE skc_uint2 skc_split(skc_ulong skc_word) {
    skc_uint2 skc_both = SKC_LANES2((skc_uint)skc_word, (skc_uint)(skc_word >> 32));
    return skc_both;
}
#define SKC_PACK_AND_UNPACK(Packed, Vector, pack, unpack) \
    SKC_INLINE Packed pack(Vector skc_v) { Packed skc_to = { skc_v.x, skc_v.y, skc_v.z }; return skc_to; } \
    SKC_INLINE Vector unpack(Packed skc_v) { Vector skc_to = SKC_LANES3(skc_v.x, skc_v.y, skc_v.z); return skc_to; }
#if defined(__cplusplus) && !SKC_ON_DEVICE
#define SKC_VECTOR(T) T
#else
#define SKC_VECTOR(T) (T)
#endif
#if defined(_MSC_VER) && !defined(__clang__)
#define SKC_PACKED
#define SKC_ZEROES { 0 }
#define SKC_CHECK_ALIGNOF __alignof
#else
#define SKC_PACKED __attribute__((__packed__))
#define SKC_ZEROES {}
#define SKC_CHECK_ALIGNOF __alignof__
#endif
#if defined(__CUDACC_RTC__)
#define SKC_CHECK_OFFSETOF(T, field) __INTADDR__(&((T*)0)->field)
#elif defined(_MSC_VER) && !defined(__clang__)
#define SKC_CHECK_OFFSETOF offsetof
#else
#define SKC_CHECK_OFFSETOF __builtin_offsetof
#endif
#ifndef __CUDACC_RTC__
#define SKC_FLOAT_BITS(bits, value) value
#define SKC_DOUBLE_BITS(bits, value) value
#endif
#if !SKC_CUDA
#define SKC_ADDRESS(T) skc_ulong
#if SKC_ON_DEVICE && !SKC_HALF_NATIVE
#define SKC_HALF_INIT(lanes) { {}, lanes }
#else
#define SKC_HALF_INIT(lanes) lanes
#endif
#if SKC_ON_DEVICE && SKC_HALF_NATIVE
#define SKC_HALF_LANE(bits, value) value
#else
#define SKC_HALF_LANE(bits, value) bits
#endif
#define SKC_HALF_ONE(bits, value) SKC_HALF_INIT(SKC_HALF_LANE(bits, value))
#define SKC_HALF_VALUE(bits, value) ((skc_half)SKC_HALF_ONE(bits, value))
#endif
#if SKC_HAS_FP64
#define SKC_DOUBLE(value) value
#else
#define SKC_DOUBLE(value) sizeof(skc_double)
#endif
#define SKC_CHECK_TOO_LONG __attribute__((__unavailable__( \
    "this driver exits on a constant array of more than 65532 elements; split it into rows, or use a buffer")))

// A kernel whose parameters a device lacks gets a prototype that no definition can match.
#define SKC_NOT_ON_THIS_DEVICE(name) void name(char (*skc_this_device_lacks_a_parameter_type)[1])
#if SKC_ON_DEVICE && (SKC_HALF_NATIVE || !defined(SKC_HALF_BARE))
#define SKC_HAS_HALF_VALUES 1
#else
#define SKC_HAS_HALF_VALUES 0
#endif
#if defined(__IMAGE_SUPPORT__) && defined(cl_khr_3d_image_writes)
#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable
#define SKC_HAS_3D_IMAGE_WRITES 1
#elif defined(__IMAGE_SUPPORT__) && defined(__opencl_c_3d_image_writes)
#define SKC_HAS_3D_IMAGE_WRITES 1
#else
#define SKC_HAS_3D_IMAGE_WRITES 0
#endif

// A compiler without these built-ins can define SKC_SIZE_CHECKS_ONLY.
#if defined(SKC_NO_CHECKS)
#define SKC_CHECK_THAT(test, message) struct skc_verify_nothing
#elif defined(SKC_SIZE_CHECKS_ONLY)
#define SKC_CHECK_THAT(test, message) void skc_verify_size(char (*)[(test) ? 1 : -1])
#elif defined(__cplusplus)
#define SKC_CHECK_THAT static_assert
#else
#define SKC_CHECK_THAT _Static_assert
#endif
#if defined(SKC_SIZE_CHECKS_ONLY)
#define SKC_CHECK_TYPE(T, size, align) SKC_CHECK_THAT(sizeof(T) == size, "")
#define SKC_CHECK_FIELD(T, field, offset) struct skc_verify_nothing
#else
#define SKC_CHECK_TYPE(T, size, align) SKC_CHECK_THAT(sizeof(T) == size && SKC_CHECK_ALIGNOF(T) == align, \
    "in Rust, " #T " has size " #size " and alignment " #align)
#define SKC_CHECK_FIELD(T, field, offset) SKC_CHECK_THAT(SKC_CHECK_OFFSETOF(T, field) == offset, \
    "in Rust, " #T "." #field " is at offset " #offset)
#endif
#ifdef __CUDACC_RTC__
#define SKC_CHECK_TAIL(T, field, offset) struct skc_verify_nothing
#else
#define SKC_CHECK_TAIL SKC_CHECK_FIELD
#endif
// These notice a macro such as `#define float double`.
#define SKC_CHECK_SIGNED(T, size) SKC_CHECK_THAT(sizeof(T) == size && (T)-3 / 2 == -1, \
    "in Rust, " #T " is a signed integer of size " #size)
#define SKC_CHECK_UNSIGNED(T, size) SKC_CHECK_THAT(sizeof(T) == size && (T)-3 / 2 > 1, \
    "in Rust, " #T " is an unsigned integer of size " #size)
#define SKC_CHECK_FLOATING(T, size) SKC_CHECK_THAT(\
    sizeof((T)0 + 0.0f) == size && sizeof((T)0 + SKC_I64(0)) == size, \
    "in Rust, " #T " is a floating type of size " #size)
#if SKC_ON_DEVICE && !defined(__cplusplus) && !defined(SKC_SIZE_CHECKS_ONLY)
#define SKC_CHECK_LANE(T, Lane) __builtin_types_compatible_p(__typeof__(((T)(0))[0]), Lane)
#else
#define SKC_CHECK_LANE(T, Lane) 1
#endif
#define SKC_CHECK_VECTOR(T, size, Lane) SKC_CHECK_THAT(sizeof(T) == size && SKC_CHECK_LANE(T, Lane), \
    "in Rust, " #T " has size " #size " and lanes of " #Lane)
SKC_CHECK_TYPE(skc_bool, 1, 1);
