//! All that the host and the kernels share.

/// A radix-2 Fourier transform, in two precisions.
#[skc_types::module]
pub mod fourier {
    use skc_types::prelude::*;

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Complex<T> {
        pub re: T,
        pub im: T,
    }

    // An alias gives an instance its name in C.
    pub type Complex32 = Complex<skc_float>;
    pub type Complex64 = Complex<skc_double>;

    extern "OpenCL" {
        /// Gathers the input in bit-reversed order, and transforms a block of it in each
        /// work-group. `block` holds two elements for each work-item.
        pub fn start32(
            out: &mut [Complex32],
            input: &[Complex32],
            twiddles: &[Complex32],
            block: Local<Complex32>,
        );
        pub fn start64(
            out: &mut [Complex64],
            input: &[Complex64],
            twiddles: &[Complex64],
            block: Local<Complex64>,
        );

        /// Joins each pair of transforms of `span` elements into one.
        pub fn join32(values: &mut [Complex32], twiddles: &[Complex32], span: skc_uint);
        pub fn join64(values: &mut [Complex64], twiddles: &[Complex64], span: skc_uint);
    }
}
