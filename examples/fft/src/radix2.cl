// The kernels for one `Complex`. Each launch has one work-item for two elements, and
// twiddles[k] is exp(-2 pi i k / size) for k below size / 2.

#ifndef RADIX2_HELPERS
#define RADIX2_HELPERS

// The first of the two elements that a work-item combines. The second is `span` further on.
static uint first_of_pair(uint item, uint span) {
    return 2 * item - item % span;
}

static uint twiddle_index(uint item, uint span) {
    return item % span * ((uint)get_global_size(0) / span);
}

static uint bit_reversed(uint index) {
    uint reversed = 0;
    for (uint rest = get_global_size(0); rest > 0; rest /= 2, index /= 2) {
        reversed = 2 * reversed + index % 2;
    }
    return reversed;
}
#endif

static void WITH_BITS(butterfly)(private Complex* a, private Complex* b, global const Complex* twiddle) {
    Complex turned = {b->re * twiddle->re - b->im * twiddle->im, b->re * twiddle->im + b->im * twiddle->re};
    *b = (Complex){a->re - turned.re, a->im - turned.im};
    *a = (Complex){a->re + turned.re, a->im + turned.im};
}

kernel void WITH_BITS(start)(global Complex* out, global const Complex* input,
                             global const Complex* twiddles, local Complex* block) {
    uint item = get_local_id(0), items = get_local_size(0);
    uint base = 2 * items * get_group_id(0);

    block[item] = input[bit_reversed(base + item)];
    block[items + item] = input[bit_reversed(base + items + item)];
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint span = 1; span <= items; span *= 2) {
        uint first = first_of_pair(item, span);
        Complex a = block[first], b = block[first + span];
        WITH_BITS(butterfly)(&a, &b, &twiddles[twiddle_index(item, span)]);
        block[first] = a;
        block[first + span] = b;
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    out[base + item] = block[item];
    out[base + items + item] = block[items + item];
}

kernel void WITH_BITS(join)(global Complex* values, global const Complex* twiddles, uint span) {
    uint item = get_global_id(0);
    uint first = first_of_pair(item, span);
    Complex a = values[first], b = values[first + span];
    WITH_BITS(butterfly)(&a, &b, &twiddles[twiddle_index(item, span)]);
    values[first] = a;
    values[first + span] = b;
}
