// The program that `verify` builds: OpenCL's side of the macros that skc-verify's texts use.

// The device measures its layout below, where a difference can be reported in full.
#define SKC_NO_CHECKS
// A trip reads and writes each field as a number, which OpenCL forbids for an atomic.
#define SKC_VERIFY_PLAIN_ATOMICS
#include "skc_verify_header.h"

#define SKC_VERIFY_KERNEL kernel void
#define SKC_VERIFY_GLOBAL global
#define SKC_VERIFY_CONSTANT constant
#define SKC_VERIFY_PRIVATE private
#define SKC_VERIFY_OUT global uchar* skc_verify_out
#define SKC_VERIFY_ANSWERS(index, sixteen) \
    if (get_global_id(0) == 0) ((global ulong16*)skc_verify_out)[index] = (ulong16)sixteen

// These need no compiler built-ins. The one for offsets only saves time.
#define SKC_VERIFY_ALIGN(T) (sizeof(struct { char skc_verify_first; T skc_verify_second; }) - sizeof(T))
#if defined(__clang__) && !defined(SKC_SIZE_CHECKS_ONLY)
#define SKC_VERIFY_OFFSET(T, field) __builtin_offsetof(T, field)
#else
#define SKC_VERIFY_OFFSET(T, field) ((global uchar*)&((global T*)skc_verify_out)->field - skc_verify_out)
#endif

// Each change depends on the field's type, its sign included, and through the key on its name. A
// `char` operand suits scalars and vectors of any type, so a wrong type gives a value, not an error.
#define SKC_VERIFY_CHANGE(value, key) value / (char)2 + (char)((key) & 63)
#define SKC_VERIFY_NUMBER(field, key) (*skc_verify_to)field = SKC_VERIFY_CHANGE((*skc_verify_from)field, key);
#define SKC_VERIFY_VECTOR(field, width, key) SKC_VERIFY_NUMBER(field, key)
#define SKC_VERIFY_BOOL(field, key) (*skc_verify_to)field = (*skc_verify_from)field ^ ((key) & 1);
// A half changes as its bits do, since few devices compute with halves.
#if SKC_HALF_NATIVE
#define SKC_VERIFY_HALF(field, width, key) \
    (*skc_verify_to)field = as_half##width((ushort##width)(SKC_VERIFY_CHANGE(as_ushort##width((*skc_verify_from)field), key)));
#elif defined(SKC_HALF_BARE)
// A bare half cannot be a variable or an argument, so outside a struct its bits stand in for it.
#define skc_half ushort
#undef SKC_HALF_ONE
#define SKC_HALF_ONE(bits, value) bits
#define SKC_VERIFY_HALF(field, width, key) *(SKC_VERIFY_TO ushort##width*)&(*skc_verify_to)field = \
    SKC_VERIFY_CHANGE(*(SKC_VERIFY_FROM ushort##width*)&(*skc_verify_from)field, key);
#else
#define SKC_VERIFY_HALF(field, width, key) SKC_VERIFY_NUMBER(field.SKC_HALF_BITS, key)
#endif

#define SKC_VERIFY_STATIC static __attribute__((__unused__, __noinline__))
#define SKC_VERIFY_TRIP(case, T) SKC_VERIFY_STATIC void SKC_VERIFY_NAME(case)( \
    SKC_VERIFY_FROM T* skc_verify_from, SKC_VERIFY_TO T* skc_verify_to, size_t skc_verify_key)
#define SKC_VERIFY_BATCH(batch) SKC_VERIFY_STATIC void SKC_VERIFY_NAME(batch_##batch)( \
    uint skc_verify_case, SKC_VERIFY_FROM uchar* skc_verify_from, SKC_VERIFY_TO uchar* skc_verify_to)
// rusticl turns a `switch` into nested branches, and silently misruns those past the 80th.
#define SKC_VERIFY_CASE(case) if (skc_verify_case == case)
#define SKC_VERIFY_LOOP(index, count) _Pragma("nounroll") for (size_t index = 0; index < count; index++)
// Many work-items share this, since llvmpipe gives up on long loops.
#define SKC_VERIFY_BYTES(at, space, object, size) \
    for (uint skc_verify_i = get_global_id(0); skc_verify_i < size; skc_verify_i += get_global_size(0)) \
        skc_verify_out[at + skc_verify_i] = ((space uchar*)&object)[skc_verify_i]
#define SKC_VERIFY_CALL(case, T, field, key) SKC_VERIFY_NAME(case)( \
    (SKC_VERIFY_FROM T*)&(*skc_verify_from)field, (SKC_VERIFY_TO T*)&(*skc_verify_to)field, key)
// Oclgrind takes any index into a flexible array for an overrun, so one is reached by pointer.
#define SKC_VERIFY_TAIL(field) \
    SKC_VERIFY_FROM skc_verify_tail* volatile skc_verify_a = (SKC_VERIFY_FROM skc_verify_tail*)(*skc_verify_from)field; \
    SKC_VERIFY_TO skc_verify_tail* volatile skc_verify_b = (SKC_VERIFY_TO skc_verify_tail*)(*skc_verify_to)field;
#define SKC_VERIFY_IN_TAIL \
    SKC_VERIFY_FROM skc_verify_tail* skc_verify_from = skc_verify_a; \
    SKC_VERIFY_TO skc_verify_tail* skc_verify_to = skc_verify_b;
#define SKC_VERIFY_RUN(case, T, skip) SKC_VERIFY_NAME(case)( \
    (SKC_VERIFY_FROM T*)(skc_verify_from skip) + skc_verify_i, \
    (SKC_VERIFY_TO T*)(skc_verify_to skip) + skc_verify_i, skc_verify_i)

#include "skc_verify_answers.h"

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

#include "skc_verify_kernels.h"
