//! The same picture on the CPU: each command at each pixel, with no tiles, keys or pools.

use skc_types::Rounding;
use skc_types::prelude::*;

use crate::shared::raster::{Command, Paint, Shape};

pub fn pixel(commands: &[Command], column: usize, row: usize) -> skc_uchar3 {
    let (x, y) = (column as f32 + 0.5, row as f32 + 0.5);
    let mut pixel = skc_float3::splat(0.0);
    for Command { shape, paint } in commands {
        let covered = 0.5 - signed_distance(shape, x, y);
        if covered > 0.0 {
            let coverage = (255.0 * covered.min(1.0)).round_ties_even() / 255.0;
            let [red, green, blue, alpha] = colour_at(paint, y).to_array();
            pixel += (skc_float3::new(red, green, blue) - pixel) * (alpha * coverage);
        }
    }
    (255.0 * pixel).convert_sat_rounded(Rounding::NearestEven)
}

fn signed_distance(shape: &Shape, x: f32, y: f32) -> f32 {
    match *shape {
        Shape::Disc { centre, radius } => (x - centre.x).hypot(y - centre.y) - radius,
        Shape::Rectangle { low, high } => {
            (low.x - x).max(x - high.x).max(low.y - y).max(y - high.y)
        }
        Shape::Triangle { corners: [a, b, c] } => {
            let outside = |from: skc_float2, to: skc_float2| {
                let (dx, dy) = (to.x - from.x, to.y - from.y);
                ((x - from.x) * dy - (y - from.y) * dx) / dx.hypot(dy)
            };
            outside(a, b).max(outside(b, c)).max(outside(c, a))
        }
    }
}

fn colour_at(paint: &Paint, y: f32) -> skc_float4 {
    match *paint {
        Paint::Flat { colour } => colour.convert(),
        Paint::Gradient { colours, top, bottom } => {
            let [from, to] = colours.map(|colour| colour.convert::<skc_float4>());
            from + (to - from) * ((y - top) / (bottom - top)).clamp(0.0, 1.0)
        }
    }
}
