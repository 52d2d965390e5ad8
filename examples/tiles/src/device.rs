//! The three passes on an OpenCL device: cut, sort and blend.

use std::error::Error;

use skc_codegen::Header;
use skc_kernels::{Buffer, Device, Program};
use skc_types::prelude::*;

use crate::shared::raster::{self, Block, Command, Key, Pool, Pools, TILE};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Draws the commands on black, and returns the pixels row by row.
pub fn draw(device: &Device, commands: &[Command], size: [usize; 2]) -> Result<Vec<skc_uchar3>> {
    let program = Program::builder(device)
        .header(&Header::new("raster.h").with_module(raster::MODULE))
        .source("raster.cl", include_str!("raster.cl"))
        .build()?;
    let commands = Buffer::from_slice(device, commands)?;

    let Pieces { mut keys, len, blocks } = cut(device, &program, &commands, size)?;
    sort(&program, &mut keys, len)?;

    let mut pixels = Buffer::zeroed(device, size[0] * size[1])?;
    // SAFETY: each work-item has a pixel, and the first `len` keys name these blocks and commands.
    unsafe { program.launch(size, raster::blend(&mut pixels, &keys, len, &blocks, &commands)) }?;
    Ok(pixels.to_vec()?)
}

struct Pieces {
    keys: Buffer<Key>,
    /// How many of the keys are in use.
    len: u32,
    blocks: Buffer<Block>,
}

/// Guesses how large the pools must be, and runs again if the kernel asked for more.
fn cut(
    device: &Device,
    program: &Program,
    commands: &Buffer<Command>,
    size: [usize; 2],
) -> Result<Pieces> {
    let [columns, rows] = size.map(|pixels| pixels.div_ceil(TILE));
    let tiles = u32::try_from(columns * rows)?;
    // If this key can be made, every index fits its bits.
    let layers = u32::try_from(commands.len())?;
    Key::from_fields(tiles.saturating_mul(layers), false, layers, tiles)?;

    let pool = |capacity| Pool { taken: 0, capacity };
    let mut empty = Pools { keys: pool(2 * tiles), blocks: pool(tiles) };
    loop {
        let mut keys = Buffer::zeroed(device, empty.keys.capacity as usize)?;
        let mut blocks = Buffer::zeroed(device, empty.blocks.capacity as usize)?;
        let mut pools = Buffer::from_slice(device, &[empty])?;
        let call = raster::cut(&mut keys, &mut blocks, &mut pools, commands);
        // SAFETY: each work-item reads one command, and writes only within the pools' capacities.
        unsafe { program.launch([columns, rows, commands.len()], call) }?;

        let used = pools.to_vec()?[0];
        let [of_keys, of_blocks] =
            [used.keys, used.blocks].map(|pool| format!("{} of {}", pool.taken, pool.capacity));
        println!("cut into {tiles} tiles: asked for {of_keys} keys and {of_blocks} blocks");
        if [used.keys, used.blocks].iter().all(|pool| pool.taken <= pool.capacity) {
            return Ok(Pieces { keys, len: used.keys.taken, blocks });
        }
        empty = Pools { keys: pool(used.keys.taken), blocks: pool(used.blocks.taken) };
    }
}

/// A bitonic sort whose comparisons all point one way, so that any length will do.
fn sort(program: &Program, keys: &mut Buffer<Key>, len: u32) -> Result<()> {
    for level in 0..len.next_power_of_two().ilog2() {
        let mirror = (2 << level) - 1;
        for mask in [mirror].into_iter().chain((0..level).rev().map(|bit| 1 << bit)) {
            // SAFETY: there are at least `len` keys, and no two work-items touch the same one.
            unsafe { program.launch(len as usize, raster::sort_step(keys, mask)) }?;
        }
    }
    Ok(())
}
