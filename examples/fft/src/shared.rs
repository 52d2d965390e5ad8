//! All that the host and the kernels share.

/// A radix-2 Fourier transform, in two precisions.
#[skc_types::module]
pub mod fourier {
    use skc_types::prelude::*;

    use crate::float::Float;

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Complex<T> {
        pub re: T,
        pub im: T,
    }

    /// The suffixes end the C names of each generic alias and kernel: `Sample32`, `start64`.
    #[skc(instances(skc_float = "32", skc_double = "64"))]
    pub trait Precision: Shared + Float {}

    pub type Sample<T: Precision> = Complex<T>;

    extern "OpenCL" {
        /// Gathers the input in bit-reversed order, and transforms a block of it in each
        /// work-group. `block` holds two elements for each work-item.
        pub fn start<T: Precision>(
            out: &mut [Sample<T>],
            input: &[Sample<T>],
            twiddles: &[Sample<T>],
            block: Local<Sample<T>>,
        );

        /// Joins each pair of transforms of `span` elements into one.
        pub fn join<T: Precision>(values: &mut [Sample<T>], twiddles: &[Sample<T>], span: skc_uint);
    }
}
