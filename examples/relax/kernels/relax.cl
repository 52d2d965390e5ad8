#include "step.h"

kernel void relax(global Atom* next, global const Atom* atoms, global const float* weights, uint len) {
    uint i = get_global_id(0);
    if (i >= len) return;
    if (atoms[i].kind == KIND_PINNED) next[i] = atoms[i];
    else next[i] = stepped(atoms[i - 1], atoms[i], atoms[i + 1], weights ? weights[i] : 0);
}
