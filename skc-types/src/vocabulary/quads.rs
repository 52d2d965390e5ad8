//! Float arithmetic in SIMD registers, four lanes at a time.
//!
//! Given a loop of lane-by-lane arithmetic over a slice of `skc_float4`, LLVM vectorises across
//! the elements instead, and the shuffles make it three to five times slower.

#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
use core::arch::aarch64::{
    float32x4_t as Quad, vaddq_f32 as plus, vdivq_f32 as over, vmulq_f32 as times,
    vsubq_f32 as minus,
};
#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
use core::arch::x86_64::{
    __m128 as Quad, _mm_add_ps as plus, _mm_div_ps as over, _mm_mul_ps as times,
    _mm_sub_ps as minus,
};

use super::vector::Vector;

macro_rules! operators {
    ($($op:ident = $quads:ident,)*) => {$(
        /// The result, unless the target has no such registers or `V` does not fill them.
        #[inline]
        #[allow(unused, reason = "on the other targets")]
        pub(super) fn $op<V: Vector<N>, const N: usize>(mut left: V, right: V) -> Option<V> {
            #[cfg(any(
                all(target_arch = "aarch64", target_feature = "neon"),
                all(target_arch = "x86_64", target_feature = "sse2"),
            ))]
            if const { is_floats::<V, N>() } {
                let (to, from) = ((&raw mut left).cast::<Quad>(), (&raw const right).cast::<Quad>());
                // SAFETY: both vectors are whole, aligned quads of `f32`, the fourth lane of
                // width 3 included, and the target has the instruction.
                unsafe {
                    for quad in 0..N.div_ceil(4) {
                        *to.add(quad) = $quads(*to.add(quad), *from.add(quad));
                    }
                    if N == 3 {
                        *to.cast::<f32>().add(3) = 0.0;
                    }
                }
                return Some(left);
            }
            None
        }
    )*};
}

operators! {
    add = plus,
    sub = minus,
    mul = times,
    div = over,
}

#[allow(unused, reason = "on the other targets")]
const fn is_floats<V: Vector<N>, const N: usize>() -> bool {
    use crate::__private::{Kind, Scalar};
    matches!(V::TYPE.kind, Kind::Vector(Scalar::Float, 3..))
}
