//! The commands for a picture of mountains at sunset.

use skc_types::prelude::*;

use crate::shared::raster::{Command, Paint, Shape};

/// Places are given as fractions of the width and the height.
pub fn sunset([width, height]: [usize; 2]) -> Vec<Command> {
    let (width, height) = (width as f32, height as f32);
    let at = |x, y| skc_float2::new(x * width, y * height);
    let disc = |x, y, radius| Shape::Disc { centre: at(x, y), radius: radius * height };
    let rectangle = |x, half_width: f32, top, bottom| Shape::Rectangle {
        low: at(x - half_width, top),
        high: at(x + half_width, bottom),
    };
    let peak = |x, half_width: f32, top, bottom| Shape::Triangle {
        corners: [at(x, top), at(x + half_width, bottom), at(x - half_width, bottom)],
    };
    let flat = |rgba| Paint::Flat { colour: colour(rgba) };
    let gradient = |rgba: [u32; 2], top, bottom| Paint::Gradient {
        colours: rgba.map(colour),
        top: top * height,
        bottom: bottom * height,
    };

    let mut commands = Vec::new();
    let mut draw = |shape, paint| commands.push(Command { shape, paint });
    draw(rectangle(0.5, 0.5, 0.0, 1.0), gradient([0x2b3a77ff, 0xffa45cff], 0.0, 0.65));
    for (radius, rgba) in [(0.26, 0xffe0a028), (0.19, 0xffe0a040), (0.12, 0xfff3c4ff)] {
        draw(disc(0.62, 0.42, radius), flat(rgba));
    }
    for (x, top) in [(0.4, 0.42), (0.85, 0.36), (0.16, 0.26)] {
        draw(peak(x, 0.32, top, 0.75), gradient([0x4a3566ff, 0xa5607aff], top, 0.75));
    }
    draw(rectangle(0.5, 0.5, 0.72, 1.0), gradient([0x3d5a4cff, 0x14241fff], 0.72, 1.0));
    for (x, foot) in [(0.25, 0.84), (0.74, 0.86), (0.1, 0.95), (0.88, 0.97)] {
        draw(rectangle(x, 0.006, foot - 0.08, foot), flat(0x0c0a0aff));
        draw(peak(x, 0.05, foot - 0.3, foot - 0.05), flat(0x0b1a17ff));
    }
    commands
}

fn colour(rgba: u32) -> skc_half4 {
    (skc_uchar4::from_array(rgba.to_be_bytes()).convert::<skc_float4>() / 255.0).convert()
}
