/* The skc_* types in CUDA and HIP. None has a constructor, because GCC, which sees them under nvcc,
 * would then refuse it in a packed or an anonymous struct. */
#if defined(__HIP__) && !defined(__HIPCC_RTC__)
#  include <hip/hip_runtime.h>
#endif
#define SKC_TYPE(t) SKC_PASTE(skc_, t)

template <class, class> struct skc_cuda_same {};
template <class skc_a> struct skc_cuda_same<skc_a, skc_a> { typedef int skc_yes; };
template <class skc_to> using skc_cuda_pointer = skc_to*;

/* Converts between an skc_* type and CUDA's, as an assignment does: skc_cast<skc_float3>(v). */
template <class skc_to, class skc_from> SKC_INLINE skc_to skc_cast(skc_from skc_value) {
    skc_to skc_result;
    skc_result = skc_value;
    return skc_result;
}

/* CUDA's 3-vectors have no fourth lane. Ours is a member, since padding is slower to copy. */
template <class skc_lane, class skc_own> struct alignas(4 * sizeof(skc_lane)) skc_cuda_vector3 {
    skc_lane x, y, z, skc_fourth;
    SKC_CUDA_ANYWHERE operator skc_own() const { return { x, y, z }; }
    SKC_CUDA_ANYWHERE void operator=(skc_own skc_v) { x = skc_v.x; y = skc_v.y; z = skc_v.z; }
};

/* Its 4-vectors of 32 bytes differ in name and alignment between releases. This meets them all. */
#define SKC_CUDA_IF_FOUR template <class skc_own, \
    typename skc_cuda_same<decltype(skc_own::w), skc_lane>::skc_yes = 0>
template <class skc_lane> struct alignas(4 * sizeof(skc_lane)) skc_cuda_vector4 {
    skc_lane x, y, z, w;
    SKC_CUDA_IF_FOUR SKC_CUDA_ANYWHERE operator skc_own() const { return { x, y, z, w }; }
    SKC_CUDA_IF_FOUR SKC_CUDA_ANYWHERE void operator=(const skc_own& skc_v)
        { x = skc_v.x; y = skc_v.y; z = skc_v.z; w = skc_v.w; }
};

/* It has no wider ones. */
template <class skc_lane, int skc_width> struct alignas(skc_width * sizeof(skc_lane)) skc_cuda_vector {
    skc_lane s[skc_width];
};

#define SKC_WIDTHS(name, lane, own, four) typedef lane name; typedef own##2 name##2; \
    typedef skc_cuda_vector3<lane, own##3> name##3; typedef four name##4; \
    typedef skc_cuda_vector<lane, 8> name##8; typedef skc_cuda_vector<lane, 16> name##16
typedef bool skc_bool;
SKC_WIDTHS(skc_char, signed char, char, char4);
SKC_WIDTHS(skc_uchar, unsigned char, uchar, uchar4);
SKC_WIDTHS(skc_short, short, short, short4);
SKC_WIDTHS(skc_ushort, unsigned short, ushort, ushort4);
SKC_WIDTHS(skc_int, int, int, int4);
SKC_WIDTHS(skc_uint, unsigned int, uint, uint4);
SKC_WIDTHS(skc_long, long long, longlong, skc_cuda_vector4<long long>);
SKC_WIDTHS(skc_ulong, unsigned long long, ulonglong, skc_cuda_vector4<unsigned long long>);
SKC_WIDTHS(skc_float, float, float, float4);
SKC_WIDTHS(skc_double, double, double, skc_cuda_vector4<double>);
#undef SKC_WIDTHS

/* Halves can only be stored. The guard keeps an initialiser from taking a number for the bits. They
 * convert with __half and __half2 wherever cuda_fp16.h or hip_fp16.h is included, before or after. */
#define SKC_HALF_NATIVE 0
#ifdef bits
#  define SKC_HALF_BITS skc_bits
#else
#  define SKC_HALF_BITS bits
#endif
struct __half;
struct __half2;
#define SKC_CUDA_MEETS(own) \
    template <class skc_own, typename skc_cuda_same<skc_own, own>::skc_yes = 0> SKC_CUDA_ANYWHERE \
    operator skc_own() const { skc_own skc_v; memcpy((void*)&skc_v, this, sizeof skc_v); return skc_v; } \
    template <class skc_own, typename skc_cuda_same<skc_own, own>::skc_yes = 0> SKC_CUDA_ANYWHERE \
    void operator=(skc_own skc_v) { memcpy((void*)this, &skc_v, sizeof skc_v); }
enum class skc_cuda_bits : skc_ushort {};
struct skc_half {
    union { skc_cuda_bits skc_guard; skc_ushort SKC_HALF_BITS; };
    SKC_CUDA_MEETS(__half)
};
struct alignas(4) skc_half2 { skc_half x, y; SKC_CUDA_MEETS(__half2) };
struct alignas(8) skc_half3 { skc_half x, y, z, skc_fourth; };
struct alignas(8) skc_half4 { skc_half x, y, z, w; };
typedef skc_cuda_vector<skc_half, 8> skc_half8;
typedef skc_cuda_vector<skc_half, 16> skc_half16;

/* skc_load_half(h) is exact, and skc_store_half(f) rounds to nearest even. Host code may mention
 * them, but a program that calls them there does not link. */
#if defined(__HIP_DEVICE_COMPILE__)
#  define SKC_CUDA_LOAD(to, from) to = __builtin_bit_cast(_Float16, from)
#  define SKC_CUDA_STORE(to, from) to = __builtin_bit_cast(skc_ushort, (_Float16)from)
#elif defined(__CUDA_ARCH__)
#  define SKC_CUDA_LOAD(to, from) asm("cvt.f32.f16 %0, %1;" : "=f"(to) : "h"(from))
#  define SKC_CUDA_STORE(to, from) asm("cvt.rn.f16.f32 %0, %1;" : "=h"(to) : "f"(from))
#else
SKC_CUDA_ANYWHERE skc_ushort skc_cuda_converts_halves_only_in_device_code(float);
#  define SKC_CUDA_LOAD(to, from) to = skc_cuda_converts_halves_only_in_device_code(from)
#  define SKC_CUDA_STORE SKC_CUDA_LOAD
#endif
SKC_INLINE float skc_load_half(skc_half skc_from)
    { float skc_to; SKC_CUDA_LOAD(skc_to, skc_from.SKC_HALF_BITS); return skc_to; }
SKC_INLINE skc_half skc_store_half(float skc_from)
    { skc_half skc_to; SKC_CUDA_STORE(skc_to.SKC_HALF_BITS, skc_from); return skc_to; }
/* The same for vectors. As functions, these ten would add a twentieth to a short compilation. */
template <class skc_to, class skc_from, int skc_width> SKC_INLINE skc_to skc_cuda_load(skc_from skc_v) {
    skc_to skc_all = {};
    for (int skc_i = 0; skc_i < skc_width; skc_i++)
        ((float*)&skc_all)[skc_i] = skc_load_half(((skc_half*)&skc_v)[skc_i]);
    return skc_all;
}
template <class skc_to, class skc_from, int skc_width> SKC_INLINE skc_to skc_cuda_store(skc_from skc_v) {
    skc_to skc_all = {};
    for (int skc_i = 0; skc_i < skc_width; skc_i++)
        ((skc_half*)&skc_all)[skc_i] = skc_store_half(((float*)&skc_v)[skc_i]);
    return skc_all;
}
#define skc_load_half2 (skc_cuda_load<skc_float2, skc_half2, 2>)
#define skc_load_half3 (skc_cuda_load<skc_float3, skc_half3, 3>)
#define skc_load_half4 (skc_cuda_load<skc_float4, skc_half4, 4>)
#define skc_load_half8 (skc_cuda_load<skc_float8, skc_half8, 8>)
#define skc_load_half16 (skc_cuda_load<skc_float16, skc_half16, 16>)
#define skc_store_half2 (skc_cuda_store<skc_half2, skc_float2, 2>)
#define skc_store_half3 (skc_cuda_store<skc_half3, skc_float3, 3>)
#define skc_store_half4 (skc_cuda_store<skc_half4, skc_float4, 4>)
#define skc_store_half8 (skc_cuda_store<skc_half8, skc_float8, 8>)
#define skc_store_half16 (skc_cuda_store<skc_half16, skc_float16, 16>)

#define SKC_CONSTANT static __device__ const SKC_UNUSED
#define SKC_ADDRESS(T) skc_cuda_pointer<T>
#define SKC_I64(digits) digits##LL
#define SKC_U64(digits) digits##ULL
#define SKC_LANES2(...) { __VA_ARGS__ }
#define SKC_LANES3(...) { __VA_ARGS__, {} }
#define SKC_LANES4 SKC_LANES2
#define SKC_LANES8(...) { { __VA_ARGS__ } }
#define SKC_LANES16 SKC_LANES8
#define SKC_HALF_INIT(lanes) lanes
#define SKC_HALF_LANE(bits, value) { { (skc_cuda_bits)bits } }
#define SKC_HALF_ONE SKC_HALF_LANE
#define SKC_HALF_VALUE(bits, value) (skc_half SKC_HALF_LANE(bits, value))

#ifdef __CUDACC_RTC__
/* NVRTC has no flexible arrays. This takes no room in the struct, and refuses any use. */
template <class skc_none = void> struct skc_cuda_flexible {
    static_assert(sizeof(skc_none*) == 0, "NVRTC has no flexible arrays; build this kernel with nvcc, "
                                          "or give the items a buffer or a DeviceAddress of their own");
};
#  define SKC_CUDA_NO_FLEXIBLE_ARRAY(name) static const skc_cuda_flexible<> name
/* Before 12.8 it has no anonymous structs, and warns of the named ones in an enum's union. */
#  if __CUDACC_VER_MAJOR__ * 100 + __CUDACC_VER_MINOR__ < 1208
#    define SKC_CUDA_NO_ANONYMOUS_STRUCTS
#    pragma nv_diag_suppress 1055
#  endif
/* It has no literals for infinities and NaNs, and older releases make them at run time. */
#  define SKC_FLOAT_BITS(bits, value) __uint_as_float(bits)
#  define SKC_DOUBLE_BITS(bits, value) __longlong_as_double((long long)bits)
#  ifdef __has_builtin
#    if __has_builtin(__builtin_bit_cast)
#      undef SKC_FLOAT_BITS
#      undef SKC_DOUBLE_BITS
#      define SKC_FLOAT_BITS(bits, value) __builtin_bit_cast(float, bits)
#      define SKC_DOUBLE_BITS(bits, value) __builtin_bit_cast(double, bits)
#    endif
#  endif
#endif
