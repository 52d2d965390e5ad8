//! The one definition of all that the host and the kernel share. `build.rs` reads it too.

/// Particles that drift between attractors.
#[skc_types::module]
pub mod sim {
    use skc_types::prelude::*;

    pub const ATTRACTORS: usize = 3;

    /// Added to each squared distance, so that a close pass has a finite force.
    pub const SOFTENING: skc_float = 0.25;

    /// Which way the attractors move a particle.
    #[derive(Clone, Copy, Debug, PartialEq, Shared)]
    #[repr(u8)]
    pub enum Kind {
        Attracted,
        Repelled,
    }

    #[derive(Clone, Copy, Debug, Shared)]
    #[repr(C)]
    pub struct Particle {
        pub position: skc_float3,
        pub velocity: skc_float3,
        /// The steps that it has taken.
        pub age: skc_uint,
        pub kind: Kind,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Attractor {
        pub position: skc_float3,
        pub strength: skc_float,
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Field {
        pub gravity: skc_float3,
        pub attractors: [Attractor; ATTRACTORS],
    }

    extern "OpenCL" {
        /// Moves one particle for each work-item on by `dt` seconds.
        pub fn advance(particles: &mut [Particle], field: Constant<Field>, dt: skc_float);
    }
}
