//! All that the host and the kernel share. `build.rs` reads it too, with the same features.

/// A brute-force search for the k nearest neighbours.
#[skc_types::module]
pub mod knn {
    use skc_types::prelude::*;

    /// The precision of every coordinate and distance.
    #[cfg(not(feature = "double"))]
    pub type Real = skc_float;
    /// The precision of every coordinate and distance.
    #[cfg(feature = "double")]
    pub type Real = skc_double;

    // The limits follow the alias, so the kernel never names FLT_MAX or DBL_MAX.
    pub const REAL_MAX: Real = Real::MAX;
    pub const REAL_EPSILON: Real = Real::EPSILON;

    /// Each work-item keeps its neighbours in a private array of this length.
    pub const MAX_K: usize = 32;

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Parameters {
        /// How many points to search.
        pub points: skc_uint,
        /// How many coordinates a point or a query has.
        pub dimensions: skc_uint,
        /// How many neighbours to find: from 1 to `MAX_K`.
        pub k: skc_uint,
    }

    #[derive(Clone, Copy, Debug, Shared)]
    #[repr(C)]
    pub struct Neighbour {
        pub squared_distance: Real,
        pub index: skc_uint,
    }

    /// A place that no point has taken yet.
    pub const VACANT: Neighbour = Neighbour { squared_distance: REAL_MAX, index: SKC_UINT_MAX };

    extern "OpenCL" {
        /// Writes `k` neighbours, nearest first, of one query for each work-item.
        pub fn search(
            found: &mut [Neighbour],
            queries: &[Real],
            points: &[Real],
            parameters: Parameters,
        );
    }
}
