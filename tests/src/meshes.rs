//! The forms that CUDA code has: packed 3-vectors and device addresses.

use skc_codegen::Header;

/// The source of [`exercise`], which uses the header as CUDA code would and checks its own results.
///
/// It needs `header.h`. With `WITH_FP16` defined, it needs CUDA's header for `__half` too.
pub const EXERCISE: &str = include_str!("meshes.cu");

/// These definitions and those of [`forms`](crate::forms), as [`EXERCISE`] includes them.
pub fn header() -> Header {
    Header::new("header.h").with_module(MODULE).with_module(crate::forms::MODULE)
}

#[skc_types::module]
mod definitions {
    use skc_types::prelude::*;

    #[derive(Clone, Copy, Debug, PartialEq, Shared)]
    #[repr(C)]
    pub struct Vertex {
        pub position: skc_packed_float3,
        pub normal: glam::Vec3,
        pub colour: skc_packed_uchar3,
    }

    #[derive(Clone, Copy, Debug, PartialEq, Shared)]
    #[repr(C)]
    pub struct Mesh {
        pub count: u32,
        pub vertices: DeviceAddress<Vertex>,
        pub triangles: DeviceAddress<[u16; 3]>,
        pub layers: [DeviceAddress<DeviceAddress<f64>>; 2],
    }

    /// Its vectors are misaligned.
    #[derive(Clone, Copy, Debug, PartialEq, Shared)]
    #[repr(C, packed)]
    pub struct Squeezed {
        pub tag: u8,
        pub own: [skc_float4; 1],
        pub ours: [skc_float3; 1],
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(transparent)]
    #[skc(c_enum)]
    pub struct Side(pub i8);

    impl Side {
        pub const BACK: Self = Self(-1);
    }

    /// What ported C has: a real enum, alignments in place of padding, and a counter.
    #[derive(Clone, Copy, Shared)]
    #[repr(C, align(16))]
    pub struct Face {
        pub side: Side,
        #[skc(padding)]
        pub gap: [u8; 7],
        pub hits: skc_atomic_uint,
        #[skc(padding)]
        pub natural: [u8; 4],
        pub plane: skc_float4,
    }

    pub type Centre = skc_packed_double3;

    pub const CORNER: skc_packed_int3 = skc_packed_int3::new(1, -2, 3);
    pub const FAR: skc_float2 = skc_float2::new(f32::INFINITY, 1.0);
    pub const NO_MESH: Mesh = Mesh {
        count: 7,
        vertices: DeviceAddress::NULL,
        triangles: DeviceAddress::NULL,
        layers: [DeviceAddress::NULL; 2],
    };

    extern "CUDA" {
        pub fn exercise(line: &mut [i32], mesh: Mesh, squeezed: &mut [Squeezed], one: i32);
    }
}

pub use definitions::*;
