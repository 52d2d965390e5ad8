//! Copies of a type with a `bool` and an enum, against cudarc's unchecked copies of the same bytes.

use std::hint::black_box;
use std::sync::Arc;

use anyhow::{Result, ensure};
use cudarc::driver::{CudaContext, DeviceRepr};
use skc_cuda::Transfers;
use skc_types::Shared;

use crate::options::Options;
use crate::table::{self, Table, Target};
use crate::timing;

#[derive(Clone, Copy, PartialEq, Shared)]
#[repr(u8)]
enum Phase {
    Solid,
    Liquid,
}

#[derive(Clone, Copy, PartialEq, Shared)]
#[repr(C)]
struct Particle {
    state: [f32; 7],
    phase: Phase,
    is_active: bool,
}

// SAFETY: only valid values are ever uploaded here, and no kernel changes them.
unsafe impl DeviceRepr for Particle {}

pub fn run(options: &Options, table: &Table, context: &Arc<CudaContext>) -> Result<()> {
    let stream = context.default_stream();
    for (_, bytes, repeats) in options.cases([(64 << 10, 11), (24 << 20, 11), (240 << 20, 5)]) {
        let particle = |index: usize| Particle {
            state: [index as f32; 7],
            phase: if index.is_multiple_of(3) { Phase::Solid } else { Phase::Liquid },
            is_active: index.is_multiple_of(2),
        };
        let values = Vec::from_iter((0..bytes / size_of::<Particle>()).map(particle));
        let (mut ours, mut theirs) = (stream.zeroed(values.len())?, stream.zeroed(values.len())?);
        let finish = || Ok(stream.synchronize()?);
        let up = timing::interleave(
            repeats,
            [
                &mut || {
                    timing::steady(|| {
                        stream.upload_into(&values, &mut ours)?;
                        finish()
                    })
                },
                &mut || {
                    timing::steady(|| {
                        stream.memcpy_htod(&values, &mut theirs)?;
                        finish()
                    })
                },
            ],
        )?;
        table.compare(&format!("{} up", table::size(bytes)), "memcpy_htod", up.each_ref(), None);

        let mut copies = [(); 2].map(|()| vec![particle(1); values.len()]);
        let [checked, unchecked] = &mut copies;
        let down = timing::interleave(
            repeats,
            [
                &mut || timing::steady(|| Ok(stream.download_into(&ours, black_box(checked))?)),
                &mut || {
                    timing::steady(|| Ok(stream.memcpy_dtoh(&theirs, black_box(&mut *unchecked))?))
                },
            ],
        )?;
        ensure!(copies.iter().all(|copy| *copy == values), "a copy went wrong");
        let (case, target) = (format!("{} down", table::size(bytes)), Some(Target::Faster(0.77)));
        table.compare(&case, "memcpy_dtoh", down.each_ref(), target);
    }
    Ok(())
}
