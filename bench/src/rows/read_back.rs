//! Reading structs that hold an enum and a `bool`, against the same bytes as plain integers,
//! and looking at them in place, against opencl3's read.

use std::hint::black_box;

use anyhow::{Result, ensure};
use fastrand::Rng;
use skc_kernels::opencl3::types::CL_BLOCKING;
use skc_kernels::{Buffer, Device};
use skc_types::Shared;

use crate::options::{Options, Size};
use crate::structs::SEED;
use crate::table::{self, Table, Target};
use crate::timing;

#[derive(Clone, Copy, PartialEq, Shared)]
#[repr(u32)]
enum Phase {
    Solid,
    Liquid,
    Gas,
}

#[derive(Clone, Copy, PartialEq, Shared)]
#[repr(C)]
struct Cell<P, A> {
    position: [f32; 3],
    mass: f32,
    id: u32,
    age: u32,
    phase: P,
    group: u16,
    is_alive: A,
    level: u8,
}

pub fn run(options: &Options, table: &Table, device: &Device) -> Result<()> {
    for (_, bytes, repeats) in options.cases([(256 << 10, 11), (24 << 20, 11), (240 << 20, 7)]) {
        let checked = cells(bytes, [Phase::Solid, Phase::Liquid, Phase::Gas], [false, true]);
        let plain = cells(bytes, [0u32, 1, 2], [0u8, 1]);
        let samples = timing::interleave(
            repeats,
            [&mut reader(device, &checked)?, &mut reader(device, &plain)?],
        )?;
        let target = Some(Target::Faster(0.77));
        table.compare(&table::size(bytes), "an unchecked read", samples.each_ref(), target);
    }
    Ok(())
}

pub fn run_view(options: &Options, table: &Table, device: &Device) -> Result<()> {
    for (size, bytes, repeats) in options.cases([(256 << 10, 11), (24 << 20, 11), (240 << 20, 7)]) {
        let values = cells(bytes, [Phase::Solid, Phase::Liquid, Phase::Gas], [false, true]);
        let (buffer, mut host) = (Buffer::from_slice(device, &values)?, values.clone());
        let mut ours = || {
            let seconds = timing::steady(|| Ok(buffer.map(|cells| _ = black_box(cells))?))?;
            ensure!(buffer.map(|cells| cells == values)?, "a view changed the data");
            Ok(seconds)
        };
        let mut theirs = || {
            host.fill(values[0]);
            let seconds = timing::steady(|| {
                // SAFETY: the read blocks, and the buffer holds only what the host wrote.
                unsafe {
                    device.raw_queue().enqueue_read_buffer(
                        buffer.raw(),
                        CL_BLOCKING,
                        0,
                        &mut host,
                        &[],
                    )
                }?;
                Ok(())
            })?;
            ensure!(host == values, "a read changed the data");
            Ok(seconds)
        };
        let samples = timing::interleave(repeats, [&mut ours, &mut theirs])?;
        let has_target = size != Size::Small && device.info().shares_host_memory();
        table.compare(
            &table::size(bytes),
            "opencl3's read",
            samples.each_ref(),
            has_target.then_some(Target::Faster(2.0)),
        );
    }
    Ok(())
}

fn cells<P: Copy, A: Copy>(bytes: usize, phases: [P; 3], lives: [A; 2]) -> Vec<Cell<P, A>> {
    let mut random = Rng::with_seed(SEED);
    let cell = |id| Cell {
        position: [random.f32(), random.f32(), random.f32()],
        mass: random.f32(),
        id: id as u32,
        age: random.u32(..),
        phase: phases[random.usize(..3)],
        group: random.u16(..),
        is_alive: lives[random.usize(..2)],
        level: random.u8(..),
    };
    (0..bytes / size_of::<Cell<P, A>>()).map(cell).collect()
}

fn reader<T: Shared + PartialEq>(
    device: &Device,
    values: &[T],
) -> Result<impl FnMut() -> Result<f64>> {
    let (buffer, mut host) = (Buffer::from_slice(device, values)?, values.to_vec());
    Ok(move || {
        host.fill(values[0]);
        let seconds = timing::steady(|| Ok(buffer.read_into(0, &mut host)?))?;
        ensure!(host == values, "a read changed the data");
        Ok(seconds)
    })
}
