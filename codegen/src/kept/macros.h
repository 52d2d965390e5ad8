// SKC_CHECK_CODE gives each built-in type a number, and any other type 0.
#ifndef SKC_CHECK_CODE
#define SKC_CHECK_IS(x, T) __builtin_types_compatible_p(__typeof__(x), T)
#define SKC_CHECK_ARRAY(x, n) SKC_CHECK_IS(x, __typeof__(x[0])[n])
#define SKC_CHECK_WIDTHS(x, T, code) ( \
    SKC_CHECK_IS(x, T) * (code + 1) + SKC_CHECK_IS(x, T##2) * (code + 2) + \
    SKC_CHECK_IS(x, T##3) * (code + 3) + SKC_CHECK_IS(x, T##4) * (code + 4) + \
    SKC_CHECK_IS(x, T##8) * (code + 8) + SKC_CHECK_IS(x, T##16) * (code + 16))
#ifdef cl_khr_fp16
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#define SKC_CHECK_HALF(x) SKC_CHECK_WIDTHS(x, half, 900)
#else
#define SKC_CHECK_HALF(x) SKC_CHECK_IS(x, half) * 901
#endif
#if defined(cl_khr_fp64) || defined(__opencl_c_fp64)
#define SKC_CHECK_DOUBLE(x) SKC_CHECK_WIDTHS(x, double, 1100)
#else
#define SKC_CHECK_DOUBLE(x) 0
#endif
#define SKC_CHECK_CODE(x) (SKC_CHECK_IS(x, bool) + SKC_CHECK_IS(x, signed char) * 101 + \
    SKC_CHECK_WIDTHS(x, char, 100) + SKC_CHECK_WIDTHS(x, uchar, 200) + \
    SKC_CHECK_WIDTHS(x, short, 300) + SKC_CHECK_WIDTHS(x, ushort, 400) + \
    SKC_CHECK_WIDTHS(x, int, 500) + SKC_CHECK_WIDTHS(x, uint, 600) + \
    SKC_CHECK_WIDTHS(x, long, 700) + SKC_CHECK_WIDTHS(x, ulong, 800) + \
    SKC_CHECK_HALF(x) + SKC_CHECK_WIDTHS(x, float, 1000) + SKC_CHECK_DOUBLE(x))
#define SKC_CHECK_RECORD(x, T) (SKC_CHECK_CODE(x) ? SKC_CHECK_CODE(x) : SKC_CHECK_IS(x, T) * 2)
#endif
