// The arithmetic of one step, which reads the same in OpenCL C and in CUDA.
#include "chain.h"

SKC_INLINE Atom stepped(Atom left, Atom atom, Atom right, float weight) {
    atom.position.x += STIFFNESS * ((left.position.x + right.position.x) / 2 - atom.position.x);
    atom.position.y += STIFFNESS * ((left.position.y + right.position.y) / 2 - atom.position.y);
    atom.position.y -= weight;
    return atom;
}
