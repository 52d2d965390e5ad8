// Uses a header as CUDA code would. The kernel reports the line of the first thing that is not so.
#include "header.h"
#if defined(WITH_FP16) && defined(__HIP__)
#include <hip/hip_fp16.h>
#elif defined(WITH_FP16)
#include <cuda_fp16.h>
#endif

template <class A, class B> struct Same { static constexpr bool yes = false; };
template <class A> struct Same<A, A> { static constexpr bool yes = true; };
#define SAME(...) static_assert(Same<__VA_ARGS__>::yes, #__VA_ARGS__)

SAME(skc_char2, char2);
SAME(skc_uchar4, uchar4);
SAME(skc_ushort4, ushort4);
SAME(skc_int2, int2);
SAME(skc_float4, float4);
SAME(skc_ulong2, ulonglong2);
SAME(skc_double2, double2);
SAME(skc_packed_float3, float3);
SAME(Centre, double3);
SAME(decltype(Mesh::vertices), Vertex*);
SAME(decltype(Mesh::triangles), unsigned short (*)[3]);
SAME(decltype(Mesh::layers), double** [2]);
SAME(decltype(BIG), unsigned long long);
SAME(SKC_TYPE(uint), unsigned);
static_assert(COUNT == 7 && LEVEL_NEXT == -7 && THIRD > 0.33 && TENTH == 0.1f, "constant expressions");

#if __CUDACC_VER_MAJOR__ >= 13
typedef double4_16a Double4;
#else
typedef double4 Double4;
#endif

static __device__ float sum(float3 v) { return v.x + v.y + v.z; }

// Text that is added to a header is written like this, for every language.
SKC_INLINE float first_lane(skc_half4 colour) { return skc_load_half4(colour).x; }

#define EXPECT(test) if (!(test)) return __LINE__

// `one` is 1, which the compiler cannot know.
static __device__ int first_failure(Mesh mesh, Squeezed* squeezed, int one) {
    skc_float3 wide = skc_cast<skc_float3>(make_float3(one, 2, 3));
    EXPECT(sum(wide) == 6);
    wide = mesh.vertices[one].position;
    EXPECT(wide.x == 4 && wide.z == 6 && mesh.vertices[one].colour.z == 9);
    mesh.vertices[0].normal = wide;
    mesh.vertices[0].position = skc_pack_float3(skc_unpack_float3(mesh.vertices[one].normal));
    skc_double4 ours = { 1, 2, 3, 4 };
    Double4 theirs = ours;
    theirs.w += one;
    ours = theirs;
    EXPECT(ours.x == 1 && ours.w == 5);

    EXPECT(squeezed->own[0].w == 4 && squeezed->ours[0].z == 7);
    skc_float4 own = squeezed->own[0];
    skc_float3 copy = squeezed->ours[0];
    EXPECT(own.y == 2 && copy.y == 6);

    EXPECT(skc_load_half(ONE_AND_A_HALF) == 1.5f && first_lane(GREY) == 0x1p-24f);
    EXPECT(skc_store_half(one + 0x1p-11f).bits == 0x3c00 && skc_store_half(one + 0x3p-11f).bits == 0x3c02);
    EXPECT(skc_load_half3(skc_store_half3(wide)).z == 6);
    skc_float16 many = {};
    many.s[15] = 65520.0f * one;
    EXPECT(skc_store_half16(many).s[15].bits == 0x7c00 && skc_load_half16(skc_store_half16(many)).s[14] == 0);
#ifdef WITH_FP16
    skc_half stored = skc_cast<skc_half>(__float2half(2.5f * one));
    __half native = stored;
    EXPECT(__half2float(native) == 2.5f && __half2float(stored) == 2.5f);
    skc_half2 pair;
    pair = __floats2half2_rn(one, -2);
    EXPECT(pair.x.bits == 0x3c00 && __high2float(pair) == -2);
#endif

    EXPECT(UP.y == 1 && WIDEST.s[15] == LEAST_LONG && ENDLESS < -MOST_FLOAT && FAR.x > MOST_FLOAT);
    EXPECT(AXES[one].z == 6 && ODD_FLOATS[one] > MOST_FLOAT && ODD_DOUBLES[one] > 1e308);
    EXPECT(CORNER.y == -2 && NO_MESH.count == 7 && !NO_MESH.layers[one]);
    EXPECT(sizeof SCRIPT == 4 * sizeof(Command) && SCRIPT[one].Line._1.x == 2);
    switch (SCRIPT[one + 1].tag) {
    case COMMAND_PAINT: EXPECT(SCRIPT[one + 1].Paint.modes[0] == BLEND_ADD); break;
    default: return __LINE__;
    }
    __shared__ Face face;
    face = Face { SIDE_BACK, 5, {} };
    EXPECT(atomicAdd(&face.hits, one) == 5 && face.hits == 6 && face.side < 0);
    Entry entry = Entry_set_depth(Entry_set_live(0, true), -5 * one);
    EXPECT(Entry_get_live(entry) && Entry_get_depth(entry) == -5 && Entry_get_layer(entry) == 0);
    return 0;
}

extern "C" __global__ void exercise(int* line, Mesh mesh, Squeezed* squeezed, int one) {
    *line = first_failure(mesh, squeezed, one);
}
