//! All that the host and the kernels share.

/// An amplifier with a limiter.
#[skc_types::module]
pub mod signal {
    pub const GAIN: i32 = 3;
    pub const CEILING: i32 = 30_000;

    extern "OpenCL" {
        pub fn amplify(out: &mut [i32], samples: &[i16], len: u32);
        pub fn limit(out: &mut [i16], loud: &[i32], len: u32);
    }
}
