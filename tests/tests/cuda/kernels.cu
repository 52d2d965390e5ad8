#include "kernels.h"

extern "C" __global__ void add(unsigned* __restrict__ out, const unsigned* bias, unsigned len) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i < len) out[i] += bias ? bias[i] : STEP;
}

#define FILL(name, T) extern "C" __global__ void name(T* out, T value) { out[threadIdx.x] = value; }
FILL(fill32, float)
FILL(fill64, double)

// A definition takes `extern "C"` from its prototype, and may name its parameters as it likes.
__global__ void echo(Wide* w, Cell* c, unsigned char b, Wide wide, Cell cell) {
    *w = wide;
    w->tag += b;
    *c = cell;
}

__global__ void see_bools(unsigned char* seen, const skc_bool* stored, skc_bool passed) {
    memcpy(seen, stored, 1);
    memcpy(seen + 1, &passed, 1);
}

__global__ void poke(void* bytes, unsigned offset, unsigned char byte) {
    static_cast<unsigned char*>(bytes)[offset] = byte;
}

__global__ void delayed_copy(unsigned* to, const unsigned* from, long long cycles) {
    for (long long start = clock64(); clock64() - start < cycles;) {}
    *to = *static_cast<const volatile unsigned*>(from);
}

__global__ void weigh(double* total, Row row) {
    for (unsigned i = 0; i < row.len; i++) *total += row.cells[i].weight;
}

__global__ void __launch_bounds__(128) reverse(unsigned* values) {
    extern __shared__ unsigned tile[];
    tile[threadIdx.x] = values[threadIdx.x];
    __syncthreads();
    values[threadIdx.x] = tile[blockDim.x - 1 - threadIdx.x];
}
