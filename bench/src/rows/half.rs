//! `skc_half` to and from `f32` over slices, against the `half` crate's slice conversions.

use std::cell::RefCell;
use std::hint::black_box;

use anyhow::{Result, ensure};
use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fastrand::Rng;
use half::f16;
use half::slice::HalfFloatSliceExt;
use skc_types::skc_half;

use crate::options::{Options, Size};
use crate::structs::SEED;
use crate::table::{Table, Target};
use crate::timing::{self, Samples};

const COUNTS: [(Size, usize); 4] =
    [(Size::Small, 100), (Size::Usual, 4000), (Size::Usual, 4_000_000), (Size::Large, 40_000_000)];

type Convert<A, B> = fn(&[A], &mut [B]) -> Result<()>;

pub fn run(options: &Options, table: &Table) -> Result<()> {
    let (mut random, repeats) = (Rng::with_seed(SEED), options.repeats(11));
    for count in options.inputs(&COUNTS) {
        let floats = Vec::from_iter((0..count).map(|_| 2000.0 * random.f32() - 1000.0));
        // The expected values come from integer arithmetic, and both sides use the processor's own.
        let halves = Vec::from_iter(floats.iter().map(|&float| f16::from_f32_const(float)));
        let widened = Vec::from_iter(halves.iter().map(|half| half.to_f32_const()));

        let narrow: [Convert<f32, f16>; 2] = [
            |floats, halves| Ok(skc_half::from_f32_slice(floats, cast_slice_mut(halves))?),
            |floats, halves| {
                halves.convert_from_f32_slice(floats);
                Ok(())
            },
        ];
        let widen: [Convert<f16, f32>; 2] = [
            |halves, floats| Ok(skc_half::to_f32_slice(cast_slice(halves), floats)?),
            |halves, floats| {
                halves.convert_to_f32_slice(floats);
                Ok(())
            },
        ];
        for (direction, samples) in [
            ("from", race(repeats, &floats, &halves, narrow)?),
            ("to", race(repeats, &halves, &widened, widen)?),
        ] {
            let case = format!("{count} {direction} f32");
            table.compare(&case, "half", samples.each_ref(), Some(Target::Within(1.05)));
        }
    }
    Ok(())
}

/// Times both conversions on the same memory.
fn race<A, B: Pod + PartialEq>(
    repeats: usize,
    input: &[A],
    expected: &[B],
    [ours, theirs]: [Convert<A, B>; 2],
) -> Result<[Samples; 2]> {
    let out = RefCell::new(expected.to_vec());
    let side = |convert: Convert<A, B>| {
        let out = &mut *out.borrow_mut();
        out.fill(B::zeroed());
        let seconds = timing::steady(|| black_box(convert)(input, out))?;
        ensure!(out == expected, "a conversion is wrong");
        Ok(seconds)
    };
    timing::interleave(repeats, [&mut || side(ours), &mut || side(theirs)])
}
