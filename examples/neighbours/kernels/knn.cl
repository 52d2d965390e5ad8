#include "knn.h"
#include "nearest.h"

kernel void search(global Neighbour* found, global const Real* queries, global const Real* points,
                   Parameters parameters) {
    uint k = parameters.k, len = parameters.points;
    size_t dimensions = parameters.dimensions;
    global const Real* query = queries + get_global_id(0) * dimensions;

    Neighbour nearest[MAX_K];
    for (uint rank = 0; rank < k; rank++) {
        nearest[rank] = VACANT;
    }

    for (uint index = 0; index < len; index++) {
        Neighbour candidate = {0, index};
        for (size_t axis = 0; axis < dimensions; axis++) {
            Real difference = points[index * dimensions + axis] - query[axis];
            candidate.squared_distance += difference * difference;
        }
        consider(nearest, k, candidate);
    }

    for (uint rank = 0; rank < k; rank++) {
        found[get_global_id(0) * k + rank] = nearest[rank];
    }
}
