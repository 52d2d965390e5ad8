// The fixed part of the program that `verify` builds.

// The device measures its layout below, where a difference can be reported in full.
#define SKC_NO_CHECKS
#include "skc_verify_header.h"

// These use no compiler built-ins.
#define SKC_VERIFY_ALIGN(T) (sizeof(struct { char first; T second; }) - sizeof(T))
#define SKC_VERIFY_OFFSET(T, field) ((size_t)(global char*)&((global T*)0)->field)

// Each change depends on the lane's type, its sign included, and through the key on its name.
#define SKC_VERIFY_KEY(key) ((int)((key) & 63))
#define SKC_VERIFY_BOOL(lane, key) (*skc_verify_to)lane = (*skc_verify_from)lane ^ ((key) & 1);
#define SKC_VERIFY_INT(lane, key) (*skc_verify_to)lane = (*skc_verify_from)lane / 2 + SKC_VERIFY_KEY(key);
#define SKC_VERIFY_FLOAT(lane, key) (*skc_verify_to)lane = (*skc_verify_from)lane * 0.5f + SKC_VERIFY_KEY(key);
#define SKC_VERIFY_HALF(field, width, keys) \
    (*skc_verify_to)field = skc_store_half##width(skc_load_half##width((*skc_verify_from)field) * 0.5f + keys);
#define SKC_VERIFY_STATIC static __attribute__((__unused__, __noinline__))
#define SKC_VERIFY_LOOP(index, count) _Pragma("nounroll") for (uint index = 0; index < count; index++)
#define SKC_VERIFY_CALL(case, T, field, key) SKC_VERIFY_NAME(case)( \
    (SKC_VERIFY_FROM T*)&(*skc_verify_from)field, (SKC_VERIFY_TO T*)&(*skc_verify_to)field, key)
#define SKC_VERIFY_RUN(case, T, stride) SKC_VERIFY_NAME(case)( \
    (SKC_VERIFY_FROM T*)(skc_verify_from + skc_verify_i * stride), \
    (SKC_VERIFY_TO T*)(skc_verify_to + skc_verify_i * stride), skc_verify_i)

