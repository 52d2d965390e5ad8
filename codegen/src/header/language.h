/* SKC_ON_DEVICE is 1 in OpenCL C, and SKC_CUDA is 1 in CUDA and HIP. Anything else is host C or C++. */
#if defined(__OPENCL_VERSION__) || defined(__OPENCL_C_VERSION__) || defined(__OPENCL_CPP_VERSION__)
#  define SKC_ON_DEVICE 1
#else
#  define SKC_ON_DEVICE 0
#endif
#if !SKC_ON_DEVICE && (defined(__CUDACC__) || defined(__HIP__))
#  define SKC_CUDA 1
#  define SKC_CUDA_ANYWHERE __host__ __device__
#else
#  define SKC_CUDA 0
#  define SKC_CUDA_ANYWHERE
#endif

#if defined(_MSC_VER) && !defined(__clang__)
#  define SKC_ALIGNED(n) __declspec(align(n))
#  define SKC_UNUSED
#else
#  define SKC_ALIGNED(n) __attribute__((__aligned__(n)))
#  define SKC_UNUSED __attribute__((__unused__))
#endif
#define SKC_INLINE static inline SKC_CUDA_ANYWHERE SKC_UNUSED

#if !SKC_ON_DEVICE || defined(cl_khr_fp64) || defined(__opencl_c_fp64)
#  define SKC_HAS_FP64 1
#  define SKC_NEEDS_FP64
#else
#  define SKC_HAS_FP64 0
#  define SKC_NEEDS_FP64 __attribute__((__unavailable__("it needs doubles (cl_khr_fp64), which this device lacks")))
#endif

#define SKC_PASTE(a, b) a##b

#define SKC_CHAR_MIN (-SKC_CHAR_MAX - 1)
#define SKC_CHAR_MAX 0x7f
#define SKC_UCHAR_MIN 0
#define SKC_UCHAR_MAX 0xff
#define SKC_SHORT_MIN (-SKC_SHORT_MAX - 1)
#define SKC_SHORT_MAX 0x7fff
#define SKC_USHORT_MIN 0
#define SKC_USHORT_MAX 0xffff
#define SKC_INT_MIN (-SKC_INT_MAX - 1)
#define SKC_INT_MAX 0x7fffffff
#define SKC_UINT_MIN 0u
#define SKC_UINT_MAX 0xffffffff
#define SKC_LONG_MIN (-SKC_LONG_MAX - 1)
#define SKC_LONG_MAX 0x7fffffffffffffff
#define SKC_ULONG_MIN (0 * SKC_ULONG_MAX)
#define SKC_ULONG_MAX 0xffffffffffffffff
