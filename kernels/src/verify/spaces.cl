// The trips, once for each pair of address spaces.
#define SKC_VERIFY_NAME(name) skc_verify_global_##name
#define SKC_VERIFY_FROM global const
#define SKC_VERIFY_TO global
#include "skc_verify_trips.h"
#define SKC_VERIFY_NAME(name) skc_verify_constant_##name
#define SKC_VERIFY_FROM constant
#define SKC_VERIFY_TO global
#include "skc_verify_trips.h"
#define SKC_VERIFY_NAME(name) skc_verify_local_##name
#define SKC_VERIFY_FROM local const
#define SKC_VERIFY_TO local
#include "skc_verify_trips.h"
#define SKC_VERIFY_NAME(name) skc_verify_private_##name
#define SKC_VERIFY_FROM private const
#define SKC_VERIFY_TO global
#include "skc_verify_trips.h"

// A block may alias anything, so the compiler cannot move a copy past the trip.
typedef long16 __attribute__((__may_alias__)) skc_verify_block;
#define SKC_VERIFY_COPY(to, from) \
    SKC_VERIFY_LOOP(skc_verify_i, skc_verify_blocks) to[skc_verify_i] = from[skc_verify_i]

// `space` is 0, 1 or 2 for global, constant or local memory, and each has its part of `out`.
#define SKC_VERIFY_MEMORY_KERNEL(batch) kernel void skc_verify_memory_##batch( \
    global skc_verify_block* skc_verify_out, uint skc_verify_case, uint skc_verify_space, uint skc_verify_blocks, \
    global const skc_verify_block* skc_verify_global, constant skc_verify_block* skc_verify_constant, local skc_verify_block* skc_verify_local) \
{ \
    global skc_verify_block* skc_verify_to = skc_verify_out + skc_verify_space * skc_verify_blocks; \
    if (skc_verify_space == 0) { \
        skc_verify_global_batch_##batch(skc_verify_case, (global const uchar*)skc_verify_global, (global uchar*)skc_verify_to); \
    } else if (skc_verify_space == 1) { \
        skc_verify_constant_batch_##batch(skc_verify_case, (constant uchar*)skc_verify_constant, (global uchar*)skc_verify_to); \
    } else { \
        SKC_VERIFY_COPY(skc_verify_local, skc_verify_global); \
        skc_verify_local_batch_##batch(skc_verify_case, (local const uchar*)skc_verify_local, (local uchar*)skc_verify_local); \
        SKC_VERIFY_COPY(skc_verify_to, skc_verify_local); \
    } \
}

