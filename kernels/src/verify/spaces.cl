// A constant of this name has been reported by now, and would rewrite a stored half's member.
#undef bits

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

// Bits 0, 1 and 2 of `spaces` ask for global, constant and local memory. Each has a part of `out`.
#define SKC_VERIFY_MEMORY_KERNEL(batch) kernel void skc_verify_memory_##batch( \
    global skc_verify_block* skc_verify_out, uint skc_verify_case, uint skc_verify_spaces, \
    uint skc_verify_blocks, global const skc_verify_block* skc_verify_global, \
    constant skc_verify_block* skc_verify_constant, local skc_verify_block* skc_verify_local) \
{ \
    if (skc_verify_spaces & 1) skc_verify_global_batch_##batch( \
        skc_verify_case, (global const uchar*)skc_verify_global, (global uchar*)skc_verify_out); \
    skc_verify_out += skc_verify_blocks; \
    if (skc_verify_spaces & 2) skc_verify_constant_batch_##batch( \
        skc_verify_case, (constant uchar*)skc_verify_constant, (global uchar*)skc_verify_out); \
    skc_verify_out += skc_verify_blocks; \
    if (skc_verify_spaces & 4) { \
        SKC_VERIFY_COPY(skc_verify_local, skc_verify_global); \
        skc_verify_local_batch_##batch( \
            skc_verify_case, (local const uchar*)skc_verify_local, (local uchar*)skc_verify_local); \
        SKC_VERIFY_COPY(skc_verify_out, skc_verify_local); \
    } \
}

