// CUDA's side of the macros that skc-verify's texts use. It follows the header, and precedes them.

#define SKC_VERIFY_KERNEL extern "C" __global__ void
#define SKC_VERIFY_GLOBAL
#define SKC_VERIFY_OUT skc_uchar* skc_verify_out
#define SKC_VERIFY_ALIGN alignof
#define SKC_VERIFY_OFFSET SKC_CHECK_OFFSETOF
#define SKC_VERIFY_LIST(...) __VA_ARGS__
#define SKC_VERIFY_ANSWERS(index, sixteen) if (blockIdx.x == 0) \
    ((skc_ulong16*)skc_verify_out)[index] = skc_ulong16 { { SKC_VERIFY_LIST sixteen } }
#define SKC_VERIFY_BYTES(at, space, object, size) _Pragma("unroll 1") \
    for (size_t skc_verify_i = blockIdx.x; skc_verify_i < size; skc_verify_i += gridDim.x) \
        skc_verify_out[at + skc_verify_i] = ((const skc_uchar*)&object)[skc_verify_i]

// Each change depends on the field's type, its sign included, and through the key on its name.
template <class skc_verify_type> static __device__
skc_verify_type skc_verify_change(skc_verify_type skc_verify_value, size_t skc_verify_key) {
    return (skc_verify_type)(skc_verify_value / 2 + (int)(skc_verify_key & 63));
}
template <class skc_verify_type> static __device__
skc_verify_type* skc_verify_change(skc_verify_type* skc_verify_address, size_t skc_verify_key) {
    return (skc_verify_type*)skc_verify_change((skc_ulong)skc_verify_address, skc_verify_key);
}
#define SKC_VERIFY_NUMBER(field, key) (*skc_verify_to)field = skc_verify_change((*skc_verify_from)field, key);
#define SKC_VERIFY_BOOL(field, key) (*skc_verify_to)field = (*skc_verify_from)field ^ ((key) & 1);

// CUDA's vectors have no operators, so each lane is changed by its name. A half changes as its bits do.
#define SKC_VERIFY_VECTOR(field, width, key) SKC_VERIFY_LANES##width(field, , key)
#define SKC_VERIFY_HALF(field, width, key) SKC_VERIFY_LANES##width(field, .SKC_HALF_BITS, key)
#define SKC_VERIFY_LANES(field, part, key) SKC_VERIFY_NUMBER(field part, key)
#define SKC_VERIFY_LANES2(field, part, key) SKC_VERIFY_LANES(field.x, part, key) SKC_VERIFY_LANES(field.y, part, key)
#define SKC_VERIFY_LANES3(field, part, key) SKC_VERIFY_LANES2(field, part, key) SKC_VERIFY_LANES(field.z, part, key)
#define SKC_VERIFY_LANES4(field, part, key) SKC_VERIFY_LANES3(field, part, key) SKC_VERIFY_LANES(field.w, part, key)
#define SKC_VERIFY_LANES8(field, part, key) \
    SKC_VERIFY_LOOP(skc_verify_lane, 8) { SKC_VERIFY_LANES(field.s[skc_verify_lane], part, key) }
#define SKC_VERIFY_LANES16(field, part, key) \
    SKC_VERIFY_LOOP(skc_verify_lane, 16) { SKC_VERIFY_LANES(field.s[skc_verify_lane], part, key) }

// One pointer type reaches every memory, so the trips are needed only once.
#define SKC_VERIFY_NAME(name) skc_verify_private_##name
#define SKC_VERIFY_STATIC static __device__ __attribute__((__noinline__))
#define SKC_VERIFY_TRIP(case, T) SKC_VERIFY_STATIC void SKC_VERIFY_NAME(case)( \
    const T* skc_verify_from, T* skc_verify_to, size_t skc_verify_key)
#define SKC_VERIFY_BATCH(batch) SKC_VERIFY_STATIC void skc_verify_batch_##batch( \
    skc_uint skc_verify_case, const skc_uchar* skc_verify_from, skc_uchar* skc_verify_to)
#define SKC_VERIFY_CASE(case) if (skc_verify_case == case)
#define SKC_VERIFY_LOOP(index, count) _Pragma("unroll 1") for (size_t index = 0; index < count; index++)
#define SKC_VERIFY_CALL(case, T, field, key) \
    SKC_VERIFY_NAME(case)((const T*)&(*skc_verify_from)field, (T*)&(*skc_verify_to)field, key)
#define SKC_VERIFY_RUN(case, T, skip) SKC_VERIFY_NAME(case)( \
    (const T*)(skc_verify_from skip) + skc_verify_i, (T*)(skc_verify_to skip) + skc_verify_i, skc_verify_i)

// The runner fills the first before a launch, and gives the size of the second with it.
__constant__ SKC_ALIGNED(SKC_VERIFY_MOST_ALIGN) skc_uchar skc_verify_constant[SKC_VERIFY_MOST_BYTES];
extern __shared__ SKC_ALIGNED(SKC_VERIFY_MOST_ALIGN) skc_uchar skc_verify_local[];

// Bits 0, 1 and 2 of `spaces` ask for global, constant and shared memory. Each has a part of `out`.
#define SKC_VERIFY_COPY(to, from) SKC_VERIFY_LOOP(skc_verify_i, skc_verify_size) to[skc_verify_i] = from[skc_verify_i]
#define SKC_VERIFY_MEMORY_KERNEL(batch) SKC_VERIFY_KERNEL skc_verify_memory_##batch( \
    SKC_VERIFY_OUT, skc_uint skc_verify_case, skc_uint skc_verify_spaces, skc_uint skc_verify_blocks, \
    const skc_uchar* skc_verify_global) \
{ \
    size_t skc_verify_size = skc_verify_blocks * sizeof(skc_long16); \
    if (skc_verify_spaces & 1) skc_verify_batch_##batch(skc_verify_case, skc_verify_global, skc_verify_out); \
    skc_verify_out += skc_verify_size; \
    if (skc_verify_spaces & 2) skc_verify_batch_##batch(skc_verify_case, skc_verify_constant, skc_verify_out); \
    skc_verify_out += skc_verify_size; \
    if (skc_verify_spaces & 4) { \
        SKC_VERIFY_COPY(skc_verify_local, skc_verify_global); \
        skc_verify_batch_##batch(skc_verify_case, skc_verify_local, skc_verify_local); \
        SKC_VERIFY_COPY(skc_verify_out, skc_verify_local); \
    } \
}
