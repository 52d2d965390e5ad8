// What kernels assume of the hard shapes, with each layout worked out from OpenCL's rules.
#define LAYOUT(T, size, align) ASSERT(sizeof(T) == size); ASSERT(__alignof__(T) == align)
#define OFFSET(T, field, offset) ASSERT(__builtin_offsetof(T, field) == offset)
#define SAME(A, B) ASSERT(__builtin_types_compatible_p(A, B))

LAYOUT(union qv_warp, 32, 32); OFFSET(union qv_warp, p1, 28);
LAYOUT(union qv_pool, 16, 16);
LAYOUT(union qv_job, 8, 8); OFFSET(union qv_job, bits, 4);
SAME(qv_key, uint2);
LAYOUT(struct qv_chunk, 32, 16); OFFSET(struct qv_chunk, items, 24);
LAYOUT(Emitter, 48, 4); OFFSET(Emitter, cone, 20); OFFSET(Emitter, panel.v, 32); OFFSET(Emitter, flags, 44);
ASSERT(EM_NONE == -1 && EM_FLOOD == 2 && EM_LAST == EM_PANEL);
SAME(Slot, struct _Slot); LAYOUT(Slot, 16, 16); OFFSET(Slot, r.kind, 12);
LAYOUT(Lamp, 48, 16); OFFSET(Lamp, q, 4); OFFSET(Lamp, pos, 16); OFFSET(Lamp, mirrored, 36);
SAME(FAN_NODE, struct fan_node); SAME(REAL, double); LAYOUT(FAN_NODE, 40, 8); OFFSET(FAN_NODE, split, 32);
SAME(LANE, uint4); LAYOUT(mix_state, 128, 16); OFFSET(mix_state, tail, 84);
LAYOUT(struct blob, 262151, 1); OFFSET(struct blob, body, 7); LAYOUT(struct pack, 262153, 1);
LAYOUT(Lobe, 16, 16); SAME(Lobe, struct Lobe);
SAME(triple, float[3]); LAYOUT(struct StepArgs, 96, 8);
OFFSET(struct StepArgs, box, 24); OFFSET(struct StepArgs, hit, 80); OFFSET(struct StepArgs, grid[1], 90);
LAYOUT(Pt32, 100, 4); LAYOUT(Pt64, 104, 8);
ASSERT(VIS_TOP == 0x80000000u && MIX_SEED == 0xF123456789ABCDEFUL && FAN == 4 && OUT == 32);
LAYOUT(Ray, 32, 16); OFFSET(Ray, id, 16);
LAYOUT(Out, 40, 8); OFFSET(Out, z, 32);
LAYOUT(Wide, 256, 128); OFFSET(Wide, v, 32);

kernel void uses(global Emitter* emitter, global struct StepArgs* args, global Pt64* point, global union qv_job* job) {
    switch (emitter->type) {
    case EM_CONE: emitter->cone = emitter->flood; break;
    case EM_PANEL: emitter->panel.u[2] = args->box[1][2]; break;
    }
    atomic_inc(&args->hit);
    point->x = BIG_ONE;
    job->bits = (job->bits & ~QV_JOB_ZONE_MASK) | (uint)ROUNDS[1] << QV_JOB_ZONE_OFFSET;
}
