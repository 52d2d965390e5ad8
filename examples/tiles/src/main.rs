//! A small tiled rasteriser in the manner of Skia Compute.

mod device;
mod reference;
mod scene;
mod shared;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use clap::{Parser, value_parser};
use skc_kernels::{Device, Selector};
use skc_types::skc_uchar3;

use crate::shared::raster::Command;

/// Out of 255. A device may round a coverage, and then the pixel, the other way.
const TOLERANCE: u8 = 2;

/// Draws a picture on an OpenCL device, writes it as a PNG, and checks it against the CPU.
#[derive(Parser)]
struct Options {
    /// In pixels
    #[arg(long, default_value_t = 480, value_parser = value_parser!(u16).range(1..=4096))]
    width: u16,
    /// In pixels
    #[arg(long, default_value_t = 300, value_parser = value_parser!(u16).range(1..=4096))]
    height: u16,
    /// Where to write the PNG
    #[arg(short, long, default_value_os_t = env::temp_dir().join("skc-tiles.png"))]
    output: PathBuf,
    /// gpu, cpu, an index or part of a name [default: SKC_DEVICE, else the best]
    #[arg(long)]
    device: Option<String>,
}

fn main() -> ExitCode {
    if let Err(error) = run(Options::parse()) {
        eprintln!("error: {error}");
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}

fn run(Options { width, height, output, device }: Options) -> Result<(), Box<dyn Error>> {
    let device = match device {
        Some(query) => Selector::new().query(&query).select()?,
        None => Device::from_env()?,
    };
    println!("device: {}", device.info());

    let size = [width, height].map(usize::from);
    let commands = scene::sunset(size);
    let pixels = device::draw(&device, &commands, size)?;
    write_png(&output, &pixels, width, height)
        .map_err(|error| format!("cannot write {}: {error}", output.display()))?;
    println!("wrote {}", output.display());

    let worst = largest_error(&commands, &pixels, width.into())?;
    println!(
        "{width} x {height} pixels from {} commands match the CPU: \
         largest error {worst} of 255, tolerance {TOLERANCE}",
        commands.len()
    );
    Ok(())
}

/// The largest difference from the CPU in any channel, if all are within the tolerance.
fn largest_error(commands: &[Command], pixels: &[skc_uchar3], width: usize) -> Result<u8, String> {
    let mut worst = 0;
    for (index, actual) in pixels.iter().enumerate() {
        let (x, y) = (index % width, index / width);
        let expected = reference::pixel(commands, x, y);
        worst = (0..3).map(|lane| actual[lane].abs_diff(expected[lane])).fold(worst, u8::max);
        if worst > TOLERANCE {
            return Err(format!(
                "pixel ({x}, {y}) is {actual:?}, not within {TOLERANCE} of the CPU's {expected:?}"
            ));
        }
    }
    Ok(worst)
}

fn write_png(
    path: &Path,
    pixels: &[skc_uchar3],
    width: u16,
    height: u16,
) -> Result<(), Box<dyn Error>> {
    let mut encoder = png::Encoder::new(fs::File::create(path)?, width.into(), height.into());
    encoder.set_color(png::ColorType::Rgb);
    let bytes: Vec<u8> = pixels.iter().flat_map(|pixel| pixel.to_array()).collect();
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&bytes)?;
    Ok(writer.finish()?)
}
