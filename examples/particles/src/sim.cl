#include "sim.h"

kernel void advance(global Particle* particles, constant Field* field, float dt) {
    global Particle* particle = &particles[get_global_id(0)];

    float3 pull = 0.0f;
    for (int i = 0; i < ATTRACTORS; i++) {
        float3 towards = field->attractors[i].position - particle->position;
        float squared = dot(towards, towards) + SOFTENING;
        pull += towards * (field->attractors[i].strength / (squared * sqrt(squared)));
    }
    if (particle->kind == KIND_REPELLED) {
        pull = -pull;
    }

    particle->velocity += (field->gravity + pull) * dt;
    particle->position += particle->velocity * dt;
    particle->age++;
}
