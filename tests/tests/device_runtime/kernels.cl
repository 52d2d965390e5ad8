#include "kernels.h"

kernel void add(global uint* values, uint amount) {
    values[get_global_id(0)] += amount;
}

// Reverses each work-group's inputs.
kernel void spaces(global float* restrict out, global const float* input, constant float* weights, local float* tile, float scale) {
    size_t lane = get_local_id(0);
    tile[lane] = input[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = tile[get_local_size(0) - 1 - lane] * weights[lane] * scale;
}

kernel void position(global uint4* out) {
    size_t x = get_global_id(0), y = get_global_id(1), z = get_global_id(2);
    out[(z * get_global_size(1) + y) * get_global_size(0) + x] = (uint4)(x, y, z, get_work_dim());
}

kernel void echo(global Wide* out, global uchar* bytes, uchar a, Wide wide, uchar b) {
    out->t = wide.t;
    out->v = wide.v;
    out->w = wide.w;
    bytes[0] = a;
    bytes[1] = b;
}

kernel void poke(global Layer* layers, uint offset, uchar byte) {
    *(global uchar*)((size_t)layers + offset) = byte;
}

kernel void bump(global qv_key* keys) {
    qv_key key = keys[get_global_id(0)];
    keys[get_global_id(0)] = qv_key_set_run(qv_key_set_dy(key, qv_key_get_dy(key) - 1), qv_key_get_run(key) + 1);
}

kernel void copy_image(write_only image2d_t to, read_only image2d_t from, sampler_t sampler) {
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imagef(to, at, read_imagef(from, sampler, at).wzyx);
}
