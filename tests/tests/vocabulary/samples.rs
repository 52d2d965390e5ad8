//! Values to test with: each element type's edges, and seeded random ones.

use std::iter;

use fastrand::Rng;
use skc_types::{Convert, Rounding, skc_half};

/// Each rounding mode, with its suffix in OpenCL.
pub(crate) const MODES: [(Rounding, &str); 4] = [
    (Rounding::NearestEven, "rte"),
    (Rounding::TowardZero, "rtz"),
    (Rounding::Up, "rtp"),
    (Rounding::Down, "rtn"),
];

/// The powers of two at which some type runs out of range or of precision.
const LIMITS: [i32; 15] = [0, 1, 7, 8, 11, 15, 16, 23, 24, 31, 32, 52, 53, 63, 64];

/// Integers around those limits, and around the ties of each float type.
fn integer_edges() -> impl Iterator<Item = i128> {
    let limits = LIMITS.into_iter().flat_map(|limit| [-1, 0, 1, 3].map(|by| (1 << limit) + by));
    let ties = [65520, (1 << 30) + (1 << 6), (1 << 62) + (1 << 38), (1 << 63) + (1 << 10)];
    let ties = ties.into_iter().flat_map(|tie| [tie - 1, tie, tie + 1]);
    limits.chain(ties).flat_map(|edge| [edge, -edge])
}

fn float_edges() -> impl Iterator<Item = f64> {
    let limits = LIMITS.map(|limit| 2_f64.powi(limit));
    let ends = [-1074, -1022, -150, -149, -126, -25, -24, -14, 128]
        .map(|exponent| f64::from(exponent).exp2());
    let others = [0.0, 2.5, 3.5, 65504.0, 65520.0, f32::MAX.into(), f64::MAX, f64::INFINITY];
    (limits.into_iter().flat_map(|limit| [limit - 0.5, limit]).chain(ends).chain(others))
        .flat_map(|edge| [edge.next_down(), edge, edge.next_up(), (edge as f32).next_down().into()])
        .chain([f64::NAN])
        .flat_map(|edge| [edge, -edge])
}

/// 768 values, which fill vectors of any width. The seed chooses their order and the random ones.
pub(crate) fn samples<T: Convert<1>>(seed: u64) -> Vec<T> {
    let mut rng = Rng::with_seed(seed);
    let is_float = 0.5_f32.convert::<T>().convert::<f32>() == 0.5;
    let mut values: Vec<T> = if is_float {
        float_edges().map(Convert::convert).collect()
    } else {
        integer_edges().map(|edge| (edge as i64).convert()).collect()
    };
    let random = iter::repeat_with(|| match rng.u8(..3) {
        0 => bytemuck::pod_read_unaligned::<T>(&rng.u64(..).to_ne_bytes()[..size_of::<T>()]),
        1 => (rng.i64(..) >> rng.u8(..64)).convert(),
        _ => (skc_half::from_bits(rng.u16(..0x6000)).to_f64() - 100.0).convert(),
    });
    values.extend(random.take(768 - values.len()));
    rng.shuffle(&mut values);
    values
}
