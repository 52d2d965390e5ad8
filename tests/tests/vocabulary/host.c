/* Writes three Samples to standard output. It is both C11 and C++17. */
#include "samples.h"

#include <assert.h>
#include <stdalign.h>
#include <stdio.h>
#include <string.h>

#ifdef __cplusplus
#  include <type_traits>
#  include <vector>
#  define SAME(a, b) std::is_same<a, b>::value
static std::vector<skc_float4> a_template_argument_gives_no_warning;
#else
#  define SAME(a, b) __builtin_types_compatible_p(a, b)
#endif

#define CHECK(name, cl, size) \
    static_assert(SAME(name, cl) && sizeof(name) == (size) && alignof(name) == (size), #name)
#define WIDTHS(t, size) \
    CHECK(skc_##t, cl_##t, size); \
    CHECK(skc_##t##2, cl_##t##2, 2 * size); \
    CHECK(skc_##t##3, cl_##t##3, 4 * size); \
    CHECK(skc_##t##4, cl_##t##4, 4 * size); \
    CHECK(skc_##t##8, cl_##t##8, 8 * size); \
    CHECK(skc_##t##16, cl_##t##16, 16 * size)

WIDTHS(char, 1);
WIDTHS(uchar, 1);
WIDTHS(short, 2);
WIDTHS(ushort, 2);
WIDTHS(half, 2);
WIDTHS(int, 4);
WIDTHS(uint, 4);
WIDTHS(float, 4);
WIDTHS(long, 8);
WIDTHS(ulong, 8);
WIDTHS(double, 8);
CHECK(SKC_TYPE(bool), bool, 1);

#define INDEX uint
CHECK(SKC_TYPE(INDEX), cl_uint, 4);

#if SKC_ON_DEVICE || !SKC_HAS_FP64 || SKC_LONG_MIN >= SKC_INT_MIN || SKC_ULONG_MAX <= SKC_ULONG_MIN
#  error "the macros work in #if"
#endif

int main(void) {
    for (int i = 0; i < 3; i++) {
        Sample sample;
        memset(&sample, 0xa5, sizeof sample);
        sample.is_odd = i % 2;
        sample.position.s[0] = 0.5f;
        sample.position.s[1] = 1.5f;
        sample.position.s[2] = (float)i;
        sample.gain = 0x3e00;
        for (int lane = 0; lane < 3; lane++) sample.tint.s[lane] = (cl_half)(0x3c00 + i + lane);
        for (int lane = 0; lane < 16; lane++) sample.wide.s[lane] = -100 * i - lane;
        sample.limits.lowest[0] = SKC_CHAR_MIN;
        sample.limits.lowest[1] = SKC_SHORT_MIN;
        sample.limits.lowest[2] = SKC_INT_MIN;
        sample.limits.lowest[3] = SKC_LONG_MIN;
        sample.limits.highest[0] = SKC_UCHAR_MAX;
        sample.limits.highest[1] = SKC_USHORT_MAX;
        sample.limits.highest[2] = SKC_UINT_MAX;
        sample.limits.highest[3] = SKC_ULONG_MAX;
        sample.time = 0.1 * i;
        if (fwrite(&sample, sizeof sample, 1, stdout) != 1) return 1;
    }
    return 0;
}
