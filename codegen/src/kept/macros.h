// SKC_CHECK_CODE gives each built-in type a number, and any other type 0.
#ifndef SKC_CHECK_CODE
#define SKC_CHECK_IS(x, T) __builtin_types_compatible_p(__typeof__(x), T)
#define SKC_CHECK_ARRAY(x, n) SKC_CHECK_IS(x, __typeof__(x[0])[n])
// Only `[]` suits two lengths. Older code spells it `[0]`, which some compilers refuse to read.
#define SKC_CHECK_OPEN(x) (SKC_CHECK_ARRAY(x, 1) && SKC_CHECK_ARRAY(x, 2))
#define SKC_CHECK_FLEXIBLE(x) (SKC_CHECK_OPEN(x) || sizeof(__builtin_choose_expr(SKC_CHECK_OPEN(x), 0, x)) == 0)
#define SKC_CHECK_VECTORS(x, T, code) ( \
    SKC_CHECK_IS(x, T##2) * (code + 2) + SKC_CHECK_IS(x, T##4) * (code + 4) + \
    SKC_CHECK_IS(x, T##8) * (code + 8) + SKC_CHECK_IS(x, T##16) * (code + 16))

#if defined(__OPENCL_VERSION__) || defined(__OPENCL_C_VERSION__)
#define SKC_CHECK_AS(code) code
#define SKC_CHECK_WIDTHS(x, T, code) \
    (SKC_CHECK_IS(x, T) * (code + 1) + SKC_CHECK_IS(x, T##3) * (code + 3) + SKC_CHECK_VECTORS(x, T, code))
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define SKC_CHECK_PLAIN_HALF(x) SKC_CHECK_WIDTHS(x, half, 900)
#else
#define SKC_CHECK_PLAIN_HALF(x) SKC_CHECK_IS(x, half) * 901
#endif
// C that is partly ported can hold the structs in which a generated header stores halves.
#ifdef SKC_HALF_BITS
#define SKC_CHECK_HALF(x) (SKC_CHECK_PLAIN_HALF(x) | SKC_CHECK_WIDTHS(x, skc_half, 900))
#else
#define SKC_CHECK_HALF SKC_CHECK_PLAIN_HALF
#endif
#if defined(cl_khr_fp64) || defined(__opencl_c_fp64)
#define SKC_CHECK_HAS_FP64 1
#define SKC_CHECK_DOUBLE(x) SKC_CHECK_WIDTHS(x, double, 1100)
#else
#define SKC_CHECK_HAS_FP64 0
#define SKC_CHECK_DOUBLE(x) 0
#endif
#if __OPENCL_C_VERSION__ >= 200
#define SKC_CHECK_ATOMIC(x) (SKC_CHECK_IS(x, atomic_int) * 501 + SKC_CHECK_IS(x, atomic_uint) * 601 + \
    SKC_CHECK_IS(x, atomic_float) * 1001 + SKC_CHECK_WIDE_ATOMIC(x))
#if !defined(cl_khr_int64_base_atomics) || !defined(cl_khr_int64_extended_atomics)
#define SKC_CHECK_WIDE_ATOMIC(x) 0
#else
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable
#if SKC_CHECK_HAS_FP64
#define SKC_CHECK_WIDE_ATOMIC(x) \
    (SKC_CHECK_IS(x, atomic_long) * 701 + SKC_CHECK_IS(x, atomic_ulong) * 801 + SKC_CHECK_IS(x, atomic_double) * 1101)
#else
#define SKC_CHECK_WIDE_ATOMIC(x) (SKC_CHECK_IS(x, atomic_long) * 701 + SKC_CHECK_IS(x, atomic_ulong) * 801)
#endif
#endif
#else
#define SKC_CHECK_ATOMIC(x) 0
#endif
#define SKC_CHECK_CODE(x) (SKC_CHECK_ATOMIC(x) + SKC_CHECK_IS(x, _Bool) + SKC_CHECK_IS(x, signed char) * 101 + \
    SKC_CHECK_WIDTHS(x, char, 100) + SKC_CHECK_WIDTHS(x, uchar, 200) + \
    SKC_CHECK_WIDTHS(x, short, 300) + SKC_CHECK_WIDTHS(x, ushort, 400) + \
    SKC_CHECK_WIDTHS(x, int, 500) + SKC_CHECK_WIDTHS(x, uint, 600) + \
    SKC_CHECK_WIDTHS(x, long, 700) + SKC_CHECK_WIDTHS(x, ulong, 800) + \
    SKC_CHECK_HALF(x) + SKC_CHECK_WIDTHS(x, float, 1000) + SKC_CHECK_DOUBLE(x))
#define SKC_CHECK_LONG long
#else
// On the host a half is a ushort, and a 3-vector is the 4-vector.
#define SKC_CHECK_AS(code) (code - (code == 901) * 500 + (code % 100 == 3))
#define SKC_CHECK_INTEGERS(x, T) \
    ((SKC_CHECK_IS(x, signed T) + SKC_CHECK_IS(x, unsigned T) * 2) ? \
     (sizeof(T) == 1 ? 1 : sizeof(T) == 2 ? 201 : sizeof(T) == 4 ? 401 : 601) + \
     (SKC_CHECK_IS(x, signed T) ? 100 : 200) : 0)
#ifdef __CL_PLATFORM_H
#define SKC_CHECK_CL(x) (SKC_CHECK_VECTORS(x, cl_char, 100) + SKC_CHECK_VECTORS(x, cl_uchar, 200) + \
    SKC_CHECK_VECTORS(x, cl_short, 300) + SKC_CHECK_VECTORS(x, cl_ushort, 400) + \
    SKC_CHECK_VECTORS(x, cl_int, 500) + SKC_CHECK_VECTORS(x, cl_uint, 600) + \
    SKC_CHECK_VECTORS(x, cl_long, 700) + SKC_CHECK_VECTORS(x, cl_ulong, 800) + \
    SKC_CHECK_HALVES(x) + SKC_CHECK_VECTORS(x, cl_float, 1000) + SKC_CHECK_VECTORS(x, cl_double, 1100))
#else
#define SKC_CHECK_CL(x) 0
#endif
#ifdef __APPLE__ /* Its headers have no cl_half2. */
#define SKC_CHECK_HALVES(x) 0
#else
#define SKC_CHECK_HALVES(x) SKC_CHECK_VECTORS(x, cl_half, 900)
#endif
#define SKC_CHECK_CODE(x) (SKC_CHECK_IS(x, _Bool) + SKC_CHECK_IS(x, char) * ((char)-1 < 0 ? 101 : 201) + \
    SKC_CHECK_INTEGERS(x, char) + SKC_CHECK_INTEGERS(x, short) + SKC_CHECK_INTEGERS(x, int) + \
    SKC_CHECK_INTEGERS(x, long) + SKC_CHECK_INTEGERS(x, long long) + \
    SKC_CHECK_IS(x, float) * 1001 + SKC_CHECK_IS(x, double) * 1101 + SKC_CHECK_CL(x))
#define SKC_CHECK_LONG long long
#define SKC_CHECK_HAS_FP64 1
#endif

// What initialises a half, and what initialises any type. A stored half takes no number.
#ifdef SKC_HALF_BITS
#define SKC_CHECK_ANY {}
#else
#define SKC_CHECK_ANY {0}
#endif
#if defined(SKC_HALF_BITS) && !defined(SKC_HALF_BARE)
#define SKC_CHECK_A_HALF {}
#else
#define SKC_CHECK_A_HALF 1
#endif
#define SKC_CHECK_RECORD(x, T) (SKC_CHECK_CODE(x) ? SKC_CHECK_CODE(x) : SKC_CHECK_IS(x, T) * 2)
// Initialisers that run past the last member of a struct start a second element of an array.
#define SKC_CHECK_SPILLS(array, T) (sizeof array > sizeof(T))
#define SKC_CHECK_INDEX(x, index) sizeof(char[index < sizeof(x) / sizeof(x[0]) ? 1 : -1])
// An integer's bits. A value with a fraction gives `otherwise`.
#define SKC_CHECK_INTEGER(x, otherwise) \
    ((x) == (__typeof__(+(x)))(SKC_CHECK_LONG)(x) ? (unsigned SKC_CHECK_LONG)(SKC_CHECK_LONG)(x) : otherwise)
// Lets an assertion use floating values and `const` variables.
#define SKC_CHECK_FOLD(test) (__builtin_constant_p(test) ? (test) : 0)
#endif
