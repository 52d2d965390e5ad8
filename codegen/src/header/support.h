// What the definitions below are written with.
#if SKC_ON_DEVICE
#define SKC_CONSTANT static __constant __attribute__((__unused__))
#define SKC_LANES2(a, b) { a, b }
#define SKC_LANES3(a, b, c) { a, b, c }
#define SKC_LANES4(a, b, c, d) { a, b, c, d }
#define SKC_LANES8(a, b, c, d, e, f, g, h) { a, b, c, d, e, f, g, h }
#define SKC_LANES16(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p) \
    { a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p }
#else
#define SKC_CONSTANT static const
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
#define SKC_PACKED __attribute__((__packed__))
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
#if SKC_HAS_FP64
#define SKC_DOUBLE(value) value
#else
#define SKC_DOUBLE(value) sizeof(skc_double)
#endif

// A compiler without these built-ins can define SKC_SIZE_CHECKS_ONLY.
#if defined(SKC_NO_CHECKS)
#define SKC_CHECK_TYPE(T, size, align) struct skc_verify_nothing
#define SKC_CHECK_FIELD(T, field, offset) struct skc_verify_nothing
#elif defined(SKC_SIZE_CHECKS_ONLY)
#define SKC_CHECK_TYPE(T, size, align) void skc_verify_size(char (*)[sizeof(T) == size ? 1 : -1])
#define SKC_CHECK_FIELD(T, field, offset) struct skc_verify_nothing
#else
#ifdef __cplusplus
#define SKC_CHECK_THAT static_assert
#else
#define SKC_CHECK_THAT _Static_assert
#endif
#define SKC_CHECK_TYPE(T, size, align) SKC_CHECK_THAT(sizeof(T) == size && __alignof__(T) == align, \
    "in Rust, " #T " has size " #size " and alignment " #align)
#define SKC_CHECK_FIELD(T, field, offset) SKC_CHECK_THAT(__builtin_offsetof(T, field) == offset, \
    "in Rust, " #T "." #field " is at offset " #offset)
#endif
SKC_CHECK_TYPE(skc_bool, 1, 1);
