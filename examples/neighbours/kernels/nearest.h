// A short list of neighbours, nearest first.
#pragma once
#include "knn.h"

// Puts a candidate in its place, unless all k neighbours are nearer.
void consider(Neighbour* nearest, uint k, Neighbour candidate) {
    if (candidate.squared_distance < nearest[k - 1].squared_distance) {
        uint rank = k - 1;
        for (; rank > 0 && candidate.squared_distance < nearest[rank - 1].squared_distance; rank--) {
            nearest[rank] = nearest[rank - 1];
        }
        nearest[rank] = candidate;
    }
}
