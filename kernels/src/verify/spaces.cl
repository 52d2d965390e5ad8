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

// `space` is 0, 1 or 2 for global, constant or local memory, and each has its part of `out`. With
// any other value the kernel reports the facts. One kernel does all, as drivers charge for each.
kernel void skc_verify_memory(
    global uchar* skc_verify_out, uint skc_verify_case, uint skc_verify_space, uint skc_verify_size,
    global const uchar* skc_verify_global, constant uchar* skc_verify_constant, local long16* skc_verify_scratch)
{
    global uchar* skc_verify_to = skc_verify_out + skc_verify_space * skc_verify_size;
    local uchar* skc_verify_local = (local uchar*)skc_verify_scratch;
    uint skc_verify_i;
    if (skc_verify_space == 0) {
        skc_verify_global_all(skc_verify_case, skc_verify_global, skc_verify_to);
    } else if (skc_verify_space == 1) {
        skc_verify_constant_all(skc_verify_case, skc_verify_constant, skc_verify_to);
    } else if (skc_verify_space == 2) {
        for (skc_verify_i = 0; skc_verify_i < skc_verify_size; skc_verify_i++)
            skc_verify_local[skc_verify_i] = skc_verify_global[skc_verify_i];
        skc_verify_local_all(skc_verify_case, skc_verify_local, skc_verify_local);
        for (skc_verify_i = 0; skc_verify_i < skc_verify_size; skc_verify_i++)
            skc_verify_to[skc_verify_i] = skc_verify_local[skc_verify_i];
    } else {
        skc_verify_facts(skc_verify_out);
    }
}
