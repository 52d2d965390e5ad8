#include "raster.h"

// Negative inside. It changes no faster than the point moves, so one sample bounds a whole tile.
static float signed_distance(global const Shape* shape, float2 point) {
    switch (shape->tag) {
    case SHAPE_DISC:
        return distance(point, shape->Disc.centre) - shape->Disc.radius;
    case SHAPE_RECTANGLE: {
        float2 outside = fmax(shape->Rectangle.low - point, point - shape->Rectangle.high);
        return fmax(outside.x, outside.y);
    }
    case SHAPE_TRIANGLE: {
        float outside = -INFINITY;
        for (int i = 0; i < 3; i++) {
            float2 from = shape->Triangle.corners[i];
            float2 edge = shape->Triangle.corners[(i + 1) % 3] - from;
            outside = fmax(outside, dot(point - from, (float2)(edge.y, -edge.x)) / length(edge));
        }
        return outside;
    }
    }
    return INFINITY;
}

static float4 colour_at(global const Paint* paint, float y) {
    if (paint->tag == PAINT_FLAT) {
        return skc_load_half4(paint->Flat.colour);
    }
    float along = (y - paint->Gradient.top) / (paint->Gradient.bottom - paint->Gradient.top);
    return mix(skc_load_half4(paint->Gradient.colours[0]), skc_load_half4(paint->Gradient.colours[1]),
               clamp(along, 0.0f, 1.0f));
}

// Takes an index, and says whether the pool's buffer has room for it.
static bool take(global Pool* pool, private uint* index) {
    *index = atomic_inc(&pool->taken);
    return *index < pool->capacity;
}

kernel void cut(global Key* keys, global Block* blocks, global Pools* pools, global const Command* commands) {
    uint column = get_global_id(0), row = get_global_id(1), command = get_global_id(2);
    global const Shape* shape = &commands[command].shape;
    float2 corner = (float2)(column * TILE, row * TILE);

    // From the centre to the furthest pixel, and the half pixel over which an edge fades.
    float reach = (TILE - 1) * M_SQRT1_2_F + 0.5f;
    float outside = signed_distance(shape, corner + 0.5f * TILE);
    if (outside > reach) {
        return;
    }

    bool solid = outside < -reach;
    uint block = 0;
    if (!solid && take(&pools->blocks, &block)) {
        for (int y = 0; y < TILE; y++) {
            for (int x = 0; x < TILE; x++) {
                float covered = 0.5f - signed_distance(shape, corner + (float2)(x + 0.5f, y + 0.5f));
                blocks[block].coverage[y][x] = convert_uchar_sat_rte(255.0f * covered);
            }
        }
    }

    uint index;
    if (take(&pools->keys, &index)) {
        Key key = Key_set_tile(0, row * get_global_size(0) + column);
        key = Key_set_command(key, command);
        key = Key_set_solid(key, solid);
        keys[index] = Key_set_block(key, block);
    }
}

kernel void sort_step(global Key* keys, uint mask) {
    uint low = get_global_id(0), high = low ^ mask;
    if (low < high && high < get_global_size(0)) {
        Key a = keys[low], b = keys[high];
        keys[low] = min(a, b);
        keys[high] = max(a, b);
    }
}

static uint first_at_least(global const Key* keys, uint len, Key bound) {
    uint low = 0, high = len;
    while (low < high) {
        uint middle = low + (high - low) / 2;
        if (keys[middle] < bound) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

kernel void blend(global uchar3* pixels, global const Key* keys, uint len, global const Block* blocks,
                  global const Command* commands) {
    uint x = get_global_id(0), y = get_global_id(1), width = get_global_size(0);
    uint tile = y / TILE * ((width + TILE - 1) / TILE) + x / TILE;

    float3 pixel = 0.0f;
    for (uint i = first_at_least(keys, len, Key_set_tile(0, tile)); i < len && Key_get_tile(keys[i]) == tile; i++) {
        Key key = keys[i];
        float coverage = Key_get_solid(key) ? 255 : blocks[Key_get_block(key)].coverage[y % TILE][x % TILE];
        float4 colour = colour_at(&commands[Key_get_command(key)].paint, y + 0.5f);
        pixel = mix(pixel, colour.xyz, colour.w * coverage / 255.0f);
    }
    pixels[y * width + x] = convert_uchar3_sat_rte(255.0f * pixel);
}
