// The fixed part of the program that `verify` builds.

// The device measures its layout below, where a difference can be reported in full.
#define SKC_NO_CHECKS
#include "skc_verify_header.h"

// These use no compiler built-ins.
#define SKC_VERIFY_ALIGN(T) (sizeof(struct { char skc_verify_first; T skc_verify_second; }) - sizeof(T))
#define SKC_VERIFY_OFFSET(T, field) ((size_t)&((global T*)0)->field)

// Each change depends on the field's type, its sign included, and through the key on its name. A
// `char` operand suits scalars and vectors of any type, so a wrong type gives a value, not an error.
#define SKC_VERIFY_CHANGE(value, key) value / (char)2 + (char)((key) & 63)
#define SKC_VERIFY_NUMBER(field, key) (*skc_verify_to)field = SKC_VERIFY_CHANGE((*skc_verify_from)field, key);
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
#define SKC_VERIFY_LOOP(index, count) _Pragma("nounroll") for (size_t index = count; index--;)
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

