/* The skc_* types: OpenCL's own on a device, and the cl_* types in host C and C++. */
#if SKC_ON_DEVICE
#  define SKC_PASTE_MODE(t, m) convert_##t##_##m
#  define SKC_TYPE(t) t
#  define SKC_AS(t) SKC_PASTE(as_, t)
#  define SKC_CONVERT(t) SKC_PASTE(convert_, t)
#  define SKC_CONVERT_MODE(t, m) SKC_PASTE_MODE(t, m)
#  define SKC_NATIVE(t) t
#else
#  ifndef CL_TARGET_OPENCL_VERSION
#    define CL_TARGET_OPENCL_VERSION 300
#  endif
#  ifdef __APPLE__
#    include <OpenCL/opencl.h>
#  else
#    include <CL/opencl.h>
#  endif
#  ifndef __cplusplus
#    include <stdbool.h>
typedef bool skc__Bool; /* What SKC_TYPE(bool) expands to. */
#  endif
#  define SKC_TYPE(t) SKC_PASTE(skc_, t)
#  define SKC_NATIVE(t) cl_##t
#endif

/* Compilers for Arm devices, i386 and MSVC align less than OpenCL does. Other hosts need no help,
 * and g++ would warn of it in std::vector<skc_float4>. */
#if SKC_ON_DEVICE || defined(__i386__) || !defined(__GNUC__)
#  define SKC_FORCE(n) SKC_ALIGNED(n)
#else
#  define SKC_FORCE(n)
#endif
/* MSVC aligns scalars by itself, and could not pack a forced one. */
#if defined(_MSC_VER) && !SKC_ON_DEVICE
#  define SKC_FORCE1(n)
#else
#  define SKC_FORCE1(n) SKC_FORCE(n)
#endif
#define SKC_WIDTHS(prefix, name, t, size1, size2, size4, size8, size16) \
    prefix SKC_FORCE1(size1) SKC_NATIVE(t) name; \
    prefix SKC_FORCE(size2) SKC_NATIVE(t##2) name##2; \
    prefix SKC_FORCE(size4) SKC_NATIVE(t##3) name##3; \
    prefix SKC_FORCE(size4) SKC_NATIVE(t##4) name##4; \
    prefix SKC_FORCE(size8) SKC_NATIVE(t##8) name##8; \
    prefix SKC_FORCE(size16) SKC_NATIVE(t##16) name##16

typedef bool skc_bool;
SKC_WIDTHS(typedef, skc_char, char, 1, 2, 4, 8, 16);
SKC_WIDTHS(typedef, skc_uchar, uchar, 1, 2, 4, 8, 16);
SKC_WIDTHS(typedef, skc_short, short, 2, 4, 8, 16, 32);
SKC_WIDTHS(typedef, skc_ushort, ushort, 2, 4, 8, 16, 32);
SKC_WIDTHS(typedef, skc_int, int, 4, 8, 16, 32, 64);
SKC_WIDTHS(typedef, skc_uint, uint, 4, 8, 16, 32, 64);
SKC_WIDTHS(typedef, skc_long, long, 8, 16, 32, 64, 128);
SKC_WIDTHS(typedef, skc_ulong, ulong, 8, 16, 32, 64, 128);
SKC_WIDTHS(typedef, skc_float, float, 4, 8, 16, 32, 64);
#if SKC_HAS_FP64
SKC_WIDTHS(typedef, skc_double, double, 8, 16, 32, 64, 128);
#else
SKC_WIDTHS(typedef SKC_NEEDS_FP64, skc_double, ulong, 8, 16, 32, 64, 128);
#endif

#if !SKC_ON_DEVICE && defined(__APPLE__) /* Its headers have no cl_half2. */
SKC_WIDTHS(typedef, skc_half, ushort, 2, 4, 8, 16, 32);
#elif !SKC_ON_DEVICE
SKC_WIDTHS(typedef, skc_half, half, 2, 4, 8, 16, 32);
#elif defined(cl_khr_fp16) && !defined(SKC_HALF_STORAGE)
#  pragma OPENCL EXTENSION cl_khr_fp16 : enable
#  define SKC_HALF_NATIVE 1
SKC_WIDTHS(typedef, skc_half, half, 2, 4, 8, 16, 32);
#else
/* Halves that can only be stored. The guard keeps an initialiser from taking a number for the bits.
 * Those are a vector, since PoCL 3.1 misaligns an argument that only an attribute aligns. */
#  define SKC_HALF_NATIVE 0
#  ifdef bits
#    define SKC_HALF_BITS skc_bits
#  else
#    define SKC_HALF_BITS bits
#  endif
#  define SKC_STORED(size, t) __extension__ typedef struct SKC_ALIGNED(size) __attribute__((__may_alias__)) \
    { struct {} skc_guard; t SKC_HALF_BITS; }
#  ifdef SKC_HALF_BARE
typedef half skc_half; /* For vload_half(0, &s->h). It cannot be passed by value. */
#  else
SKC_STORED(2, ushort) skc_half;
#  endif
SKC_STORED(4, ushort2) skc_half2;
SKC_STORED(8, ushort3) skc_half3;
SKC_STORED(8, ushort4) skc_half4;
SKC_STORED(16, ushort8) skc_half8;
SKC_STORED(32, ushort16) skc_half16;
#endif

/* For either kind of half: skc_load_half(h) is exact, and skc_store_half(f) rounds to nearest even.
 * Without fp16, clang 13 and 14 lack vload_half unless they are given opencl-c.h. */
#if SKC_ON_DEVICE && (defined(cl_khr_fp16) || defined(_OPENCL_H_) || !defined(_OPENCL_BASE_H_) || __clang_major__ > 14)
#  define SKC_LOAD_STORE(n) \
    SKC_INLINE float##n skc_load_half##n(skc_half##n skc_from) \
        { return vload_half##n(0, (const __private half *)&skc_from); } \
    SKC_INLINE skc_half##n skc_store_half##n(float##n skc_from) \
        { skc_half##n skc_to; vstore_half##n(skc_from, 0, (__private half *)&skc_to); return skc_to; }
#  if SKC_HALF_NATIVE || !defined(SKC_HALF_BARE)
SKC_LOAD_STORE()
#  endif
SKC_LOAD_STORE(2) SKC_LOAD_STORE(3) SKC_LOAD_STORE(4) SKC_LOAD_STORE(8) SKC_LOAD_STORE(16)
#endif

#undef SKC_NATIVE
#undef SKC_FORCE
#undef SKC_FORCE1
#undef SKC_WIDTHS
#undef SKC_STORED
#undef SKC_LOAD_STORE
