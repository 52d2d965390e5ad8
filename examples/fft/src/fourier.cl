#include "fourier.h"

#define Complex Sample32
#define WITH_BITS(name) name##32
#include "radix2.cl"
#undef Complex
#undef WITH_BITS

#if SKC_HAS_FP64
#define Complex Sample64
#define WITH_BITS(name) name##64
#include "radix2.cl"
#endif
