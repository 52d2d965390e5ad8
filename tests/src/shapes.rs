//! The hard shapes of real shared headers, under the C names that their kernels already use.

#[skc_types::module]
mod definitions {
    use skc_types::prelude::*;

    // Several views of the same bytes, named by a tag alone.

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(name = "qv_warp", tag_only)]
    pub union Warp {
        pub a: [skc_float; 8],
        pub v: skc_float8,
        #[skc(anonymous)]
        pub terms: WarpTerms,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(skip)]
    pub struct WarpTerms {
        pub m0: f32,
        pub m1: f32,
        pub m2: f32,
        pub m3: f32,
        pub m4: f32,
        pub m5: f32,
        pub p0: f32,
        pub p1: f32,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(name = "qv_pool", tag_only)]
    pub union Pool {
        pub v: skc_uint3,
        #[skc(anonymous)]
        pub parts: PoolParts,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(skip)]
    pub struct PoolParts {
        pub count: u32,
        pub cap: u32,
        pub mask: u32,
    }

    // Bit-fields.

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(name = "qv_job", tag_only)]
    pub union Job {
        pub q: skc_ulong,
        pub w: skc_uint2,
        #[skc(anonymous)]
        pub parts: JobParts,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(skip)]
    pub struct JobParts {
        pub item: u32,
        pub bits: JobBits,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Shared)]
    #[repr(transparent)]
    #[skc(name = "qv_job_bits", prefix = "QV_JOB_", bits(lane: u32 = 10, zone: u32 = 14, batch: u8 = 8))]
    pub struct JobBits(pub skc_uint);

    #[derive(Clone, Copy, Debug, PartialEq, Shared)]
    #[repr(transparent)]
    #[skc(name = "qv_key", bits(id: u32 = 26, run: u32 = 12, dy: i32 = 6, spare: u32 = 20))]
    pub struct Key(pub skc_uint2);

    // A flexible tail that starts before the struct's size.

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(name = "qv_chunk", tag_only)]
    pub struct Chunk {
        pub counts: skc_uint4,
        pub n: skc_uint,
        #[skc(flexible)]
        pub items: [skc_uint2; 0],
    }

    // An open enum, and a tagged record with a trailer.

    #[derive(Clone, Copy, Shared)]
    #[repr(transparent)]
    #[skc(prefix = "EM_")]
    pub struct EmKind(pub skc_int);

    impl EmKind {
        pub const NONE: Self = Self(-1);
        pub const CONE: Self = Self(1);
        pub const FLOOD: Self = Self(2);
        pub const PANEL: Self = Self(3);
        pub const LAST: Self = Self::PANEL;
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Cone {
        pub inner: f32,
        pub outer: f32,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Emitter {
        pub r#type: EmKind,
        pub gain: [f32; 3],
        pub tex: u32,
        #[skc(anonymous)]
        pub shape: EmitterShape,
        pub flags: u32,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(skip)]
    pub union EmitterShape {
        pub cone: Cone,
        pub flood: Cone,
        pub panel: Panel,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(skip)]
    pub struct Panel {
        pub u: [f32; 3],
        pub v: [f32; 3],
    }

    // A tag in a float3's fourth lane, and anonymous inside anonymous.

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(tag = "_Slot")]
    pub struct Slot {
        #[skc(anonymous)]
        pub view: SlotView,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(skip)]
    pub union SlotView {
        pub c: SlotColour,
        pub r: SlotReference,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(skip)]
    pub struct SlotColour {
        pub rgb: skc_float3,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(skip)]
    pub struct SlotReference {
        pub idx: i32,
        pub spare: [i32; 2],
        pub kind: i32,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Lamp {
        #[skc(anonymous)]
        pub pair: LampPair,
        pub pos: skc_float3,
        pub r#type: i32,
        pub mirrored: bool,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(skip)]
    pub union LampPair {
        #[skc(anonymous)]
        pub whole: LampInts,
        #[skc(anonymous)]
        pub real: LampFloats,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(skip)]
    pub struct LampInts {
        pub a: i32,
        pub b: i32,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(skip)]
    pub struct LampFloats {
        pub p: f32,
        pub q: f32,
    }

    // Precision and length chosen for each program.

    pub const FAN: usize = 4;
    #[skc(name = "REAL")]
    pub type Real = skc_double;
    #[skc(name = "FAN_NODE", tag = "fan_node")]
    pub type FanNode = Node<Real, { FAN + 1 }>;

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Node<T, const KEYS: usize> {
        pub id: i32,
        pub keys: [i32; KEYS],
        pub leaf: bool,
        pub used: i32,
        pub split: T,
    }

    // A vector width, a field that a feature can remove, and a computed length.

    pub const OUT: usize = 32;
    #[skc(name = "LANE")]
    pub type Lane = skc_uint4;

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(name = "mix_state")]
    pub struct MixState {
        pub acc: [Lane; 5],
        #[cfg(any())]
        pub removed: skc_ulong,
        pub left: u32,
        pub tail: [u8; OUT.div_ceil(20) * 20],
    }

    // Packed, nested and huge; over-aligned.

    #[derive(Clone, Copy, Shared)]
    #[repr(C, packed)]
    #[skc(name = "blob", tag_only)]
    pub struct Blob {
        pub kind: u8,
        pub len: u32,
        pub sum: u16,
        pub body: [u32; 65536],
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C, packed)]
    #[skc(name = "pack", tag_only)]
    pub struct Pack {
        pub n: u8,
        pub ver: u8,
        pub first: Blob,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C, align(16))]
    pub struct Lobe {
        pub w: f32,
        pub k: i32,
    }

    // A parameter block.

    #[skc(name = "triple")]
    pub type Triple = [f32; 3];

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(tag_only)]
    pub struct StepArgs {
        pub k: f32,
        pub handle: [skc_char8; 2],
        pub r#box: [Triple; 3],
        pub on: i8,
        pub n: i32,
        pub off: i64,
        #[skc(volatile)]
        pub hit: u32,
        pub grid: [[i16; 3]; 2],
    }

    // Flags, two instances of one generic, a struct constant and a table.

    pub const VIS_A: u32 = 1;
    pub const VIS_TOP: u32 = 1 << 31;
    pub const MIX_SEED: u64 = 0xF123_4567_89AB_CDEF;

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Big<Limb, const LIMBS: usize> {
        pub d: [Limb; LIMBS],
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Point<Number> {
        pub x: Number,
        pub y: Number,
        pub inf: u8,
    }

    pub type Big32 = Big<u32, 12>;
    pub type Big64 = Big<u64, 6>;
    pub type Pt32 = Point<Big32>;
    pub type Pt64 = Point<Big64>;

    pub const BIG_ONE: Big64 = Big { d: [1, 0, 0, 0, 0, 0] };
    pub const ROUNDS: [u8; 4] = [7, 12, 17, 22];

    // Everyday traps: float3, padding inside an array, the widest vectors.

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Ray {
        pub dir: skc_float3,
        pub id: u32,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct In {
        pub a: i64,
        pub b: u8,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Out {
        pub i: [In; 2],
        pub z: u8,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Wide {
        pub t: u8,
        pub v: skc_double4,
        pub w: skc_long16,
    }
}

pub use definitions::*;
