//! `skc devices`: a table of the devices, under their platforms.

use std::io::{self, Write};

use skc_kernels::DeviceInfo;

use crate::Result;
use crate::filter::Filter;

/// The name comes last, because it can be very long.
const HEADINGS: [&str; 10] = [
    "#",
    "type",
    "OpenCL",
    "C",
    "fp16",
    "fp64",
    "byte order",
    "address bits",
    "argument bytes",
    "name",
];

pub(crate) fn run(filter: &Filter) -> Result<()> {
    let devices = filter.selector().list()?;
    let mut out = io::stdout().lock();
    let platforms = devices.chunk_by(|a, b| a.platform().id() == b.platform().id());
    for (index, devices) in platforms.enumerate() {
        let gap = if index == 0 { "" } else { "\n" };
        writeln!(out, "{gap}{} ({})", devices[0].platform_name(), devices[0].platform_version())?;
        let rows: Vec<_> =
            [HEADINGS.map(String::from)].into_iter().chain(devices.iter().map(row)).collect();
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        for row in &rows {
            let cells = row.iter().enumerate().map(|(at, cell)| format!("  {cell:0$}", width(at)));
            writeln!(out, "{}", cells.collect::<String>().trim_end())?;
        }
    }
    Ok(())
}

fn row(device: &DeviceInfo) -> [String; 10] {
    [
        device.index().to_string(),
        device.kind().to_string(),
        number(device.version()).into(),
        number(device.c_version()).into(),
        yes_or_no(device.has_fp16()).into(),
        yes_or_no(device.has_fp64()).into(),
        byte_order(device).into(),
        device.address_bits().to_string(),
        device.max_parameter_size().to_string(),
        device.name().into(),
    ]
}

/// The `1.2` of `OpenCL C 1.2 PoCL`.
fn number(version: &str) -> &str {
    let is_number = |word: &&str| word.starts_with(|first: char| first.is_ascii_digit());
    version.split(' ').find(is_number).unwrap_or(version)
}

pub(crate) fn yes_or_no(has: bool) -> &'static str {
    if has { "yes" } else { "no" }
}

pub(crate) fn byte_order(device: &DeviceInfo) -> &'static str {
    if device.is_little_endian() { "little" } else { "big" }
}
