#include "step.h"

extern "C" __global__ void relax(Atom* next, const Atom* atoms, const float* weights, unsigned len) {
    unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= len) return;
    if (atoms[i].kind == KIND_PINNED) next[i] = atoms[i];
    else next[i] = stepped(atoms[i - 1], atoms[i], atoms[i + 1], weights ? weights[i] : 0);
}
