// Stands in for libcuda. Device memory is the host's, and no kernel runs. Waits, launches and
// records are written to a trace, for the tests to compare with those of cudarc's own launches.
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SUCCESS = 0, INVALID_VALUE = 1, OUT_OF_MEMORY = 2, COMPUTE_CAPABILITY_MAJOR = 75 };
typedef uintptr_t Handle;

static _Atomic Handle last_handle;
static _Thread_local Handle current_context;
static _Thread_local char trace[1 << 16], taken[sizeof trace];

static int note(const char* format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(trace + strlen(trace), sizeof trace - strlen(trace), format, arguments);
    va_end(arguments);
    return SUCCESS;
}

const char* take_trace(void) {
    strcpy(taken, trace);
    trace[0] = 0;
    return taken;
}

#define IGNORED(name) int name() { return SUCCESS; }
IGNORED(cuInit) IGNORED(cuCtxSynchronize) IGNORED(cuEventSynchronize) IGNORED(cuEventDestroy_v2)
IGNORED(cuModuleUnload) IGNORED(cuStreamDestroy_v2) IGNORED(cuStreamSynchronize)

#define CREATES(name) int name(Handle* made) { *made = ++last_handle; return SUCCESS; }
CREATES(cuDevicePrimaryCtxRetain) CREATES(cuEventCreate) CREATES(cuModuleGetFunction)
CREATES(cuModuleLoadData) CREATES(cuStreamCreate)

int cuGetErrorString(int code, const char** text) { *text = "the stand-in refuses"; return SUCCESS; }
int cuDeviceGetCount(int* count) { *count = 1; return SUCCESS; }
int cuDeviceGet(int* device) { *device = 0; return SUCCESS; }
int cuDeviceGetAttribute(int* value, int which) { *value = which == COMPUTE_CAPABILITY_MAJOR ? 8 : 0; return SUCCESS; }
int cuCtxGetCurrent(Handle* context) { *context = current_context; return SUCCESS; }
int cuCtxSetCurrent(Handle context) { current_context = context; return SUCCESS; }

// Only the start of registered memory is known, and only its context is asked for.
static struct { Handle start, context; } registered[64];
static int registrations;

int cuMemHostRegister_v2(Handle start) {
    registered[registrations].start = start;
    registered[registrations++].context = current_context;
    return SUCCESS;
}
int cuPointerGetAttribute(Handle* context, int which, Handle start) {
    for (int i = 0; i < registrations; i++)
        if (registered[i].start == start) return *context = registered[i].context, SUCCESS;
    return INVALID_VALUE;
}
int cuDevicePrimaryCtxRelease_v2() {
    for (int i = 0; i < registrations; i++)
        if (registered[i].context == current_context) registered[i].start = 0;
    return SUCCESS;
}

int cuMemAlloc_v2(void** memory, size_t size) {
    return size >> 40 || posix_memalign(memory, 256, size) ? OUT_OF_MEMORY : SUCCESS;
}
int cuMemFree_v2(void* memory) { free(memory); return SUCCESS; }
int cuMemsetD8Async(void* to, unsigned char byte, size_t size) { memset(to, byte, size); return SUCCESS; }
int cuMemcpyHtoDAsync_v2(void* to, void* from, size_t size) { memcpy(to, from, size); return SUCCESS; }
int cuMemcpyDtoHAsync_v2(void* to, void* from, size_t size) { memcpy(to, from, size); return SUCCESS; }

int cuStreamWaitEvent(Handle stream, Handle event) { return note("%zu waits for %zu\n", stream, event); }
int cuEventRecord(Handle event, Handle stream) { return note("%zu records %zu\n", stream, event); }

// On a stream that is not the default, the tests launch only kernels that take two pointers and then a
// value. Its first byte is shown.
int cuLaunchKernel(Handle function, unsigned gx, unsigned gy, unsigned gz, unsigned bx, unsigned by,
                   unsigned bz, unsigned shared, Handle stream, void** arguments) {
    if (!stream) return SUCCESS;
    return note("%zu launches %u %u %u, %u %u %u, %u: %p %p %u\n", stream, gx, gy, gz, bx, by, bz, shared,
                *(void**)arguments[0], *(void**)arguments[1], *(unsigned char*)arguments[2]);
}
