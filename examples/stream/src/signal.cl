#include "signal.h"

kernel void amplify(global int* out, global const short* samples, uint len) {
    size_t i = get_global_id(0);
    if (i < len) out[i] = samples[i] * GAIN;
}

kernel void limit(global short* out, global const int* loud, uint len) {
    size_t i = get_global_id(0);
    if (i < len) out[i] = clamp(loud[i], -CEILING, CEILING);
}
