//! All that Rust and the kernels of both APIs share.

#[skc_types::module]
pub mod chain {
    use skc_types::prelude::*;

    /// How far one step moves an atom towards the middle of its neighbours.
    pub const STIFFNESS: f32 = 0.75;

    #[derive(Clone, Copy, Debug, PartialEq, Shared)]
    #[repr(u8)]
    pub enum Kind {
        Free,
        Pinned,
    }

    #[derive(Clone, Copy, Debug, Shared)]
    #[repr(C)]
    pub struct Atom {
        pub kind: Kind,
        pub position: skc_float2,
    }

    extern "OpenCL + CUDA" {
        /// Moves each of `len` atoms by one step. The first and the last must be pinned.
        pub fn relax(next: &mut [Atom], atoms: &[Atom], weights: Option<&[f32]>, len: u32);
    }
}
