//! `skc_float4` arithmetic over slices, against glam's `Vec4` on the same memory.

use std::cell::RefCell;
use std::hint::black_box;
use std::ops::{Add, Div, Mul, Sub};

use anyhow::{Result, ensure};
use bytemuck::{Pod, cast_slice, cast_slice_mut};
use fastrand::Rng;
use glam::Vec4;
use skc_types::{Vector, skc_float4};

use crate::options::{Options, Size};
use crate::structs::SEED;
use crate::table::{self, Table, Target};
use crate::timing;

/// The bytes of each of the three slices.
const SIZES: [(Size, usize); 4] = [
    (Size::Small, 1 << 10),
    (Size::Usual, 8 << 10),
    (Size::Usual, 32 << 20),
    (Size::Large, 320 << 20),
];

pub fn run(options: &Options, table: &Table) -> Result<()> {
    let mut random = Rng::with_seed(SEED);
    for bytes in options.inputs(&SIZES) {
        let mut vector = |_| skc_float4::from_fn(|_| 1.0 + random.f32());
        let [a, b, mut expected] =
            [(); 3].map(|()| Vec::from_iter((0..bytes / 16).map(&mut vector)));
        let out = RefCell::new(expected.clone());
        compute::<f32>(&a, &b, &mut expected);

        let side = |compute: fn(&[skc_float4], &[skc_float4], &mut [skc_float4])| {
            let out = &mut *out.borrow_mut();
            out.fill(skc_float4::default());
            let seconds = timing::steady(|| {
                compute(black_box(&a), black_box(&b), black_box(out));
                Ok(())
            })?;
            ensure!(*out == expected, "the vectors' results differ from the scalars'");
            Ok(seconds)
        };
        let samples = timing::interleave(
            options.repeats(11),
            [&mut || side(compute::<skc_float4>), &mut || side(compute::<Vec4>)],
        )?;
        table.compare(&table::size(bytes), "glam", samples.each_ref(), Some(Target::Within(1.05)));
    }
    Ok(())
}

/// Takes the slices to be of `V`, and uses each of its operators.
#[inline(never)]
fn compute<V>(a: &[skc_float4], b: &[skc_float4], out: &mut [skc_float4])
where
    V: Pod + Add<Output = V> + Sub<Output = V> + Div<Output = V>,
    V: Mul<Output = V> + Mul<f32, Output = V>,
{
    let (a, b, out): (&[V], &[V], &mut [V]) = (cast_slice(a), cast_slice(b), cast_slice_mut(out));
    for ((out, &a), &b) in out.iter_mut().zip(a).zip(b) {
        *out = a * b + (a - b) / b * 0.25;
    }
}
