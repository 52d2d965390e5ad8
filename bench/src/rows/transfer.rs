//! Uploads and downloads of plain slices, against opencl3's, and the memory that staging takes.

use std::cell::RefCell;

use anyhow::{Result, ensure};
use skc_kernels::Device;

use crate::options::{Options, Size};
use crate::raw::{self, Link, Through};
use crate::table::{self, Table, Target};
use crate::{memory, timing};

const LARGEST: usize = 256 << 20;
const SIZES: [(Size, usize); 6] = [
    (Size::Small, 4 << 10),
    (Size::Small, 64 << 10),
    (Size::Small, 1 << 20),
    (Size::Usual, 8 << 20),
    (Size::Usual, 32 << 20),
    (Size::Usual, LARGEST),
];

pub fn run(options: &Options, table: &Table, device: &Device) -> Result<()> {
    for bytes in options.inputs(&SIZES) {
        let words = raw::random_words(bytes);
        let shared = RefCell::new((Link::new(device, &words)?, words.clone()));
        let must_gain = bytes == LARGEST && raw::is_discrete_gpu(device)?;
        let target = if must_gain { Target::Faster(2.0) } else { Target::Within(1.05) };
        for (direction, timed) in raw::directions() {
            let side = |through| {
                let (link, host) = &mut *shared.borrow_mut();
                timed(link, through, host)
            };
            let samples = timing::interleave(
                options.repeats(11),
                [&mut || side(Through::Skc), &mut || side(Through::Opencl3)],
            )?;
            let case = format!("{direction} {}", table::size(bytes));
            table.compare(&case, "opencl3", samples.each_ref(), Some(target));
        }
    }
    if options.has(Size::Usual) {
        let mib = staging_bytes(&Device::open(device.info())?)? as f64 / f64::from(1 << 20);
        let case = format!("staging memory for {}", table::size(LARGEST));
        table.figure(&case, &format!("{mib:.1} MiB"), Some(("< 64 MiB", mib < 64.0)));
    }
    Ok(())
}

/// What the first round trip on a fresh device adds to resident memory.
fn staging_bytes(device: &Device) -> Result<usize> {
    let words = raw::random_words(LARGEST);
    let (mut link, mut host) = (Link::new(device, &words)?, vec![1; words.len()]);
    // This makes the buffer itself resident, on a device that shares the host's memory.
    link.write(Through::Opencl3, &host)?;
    let bytes = memory::growth(|| {
        link.write(Through::Skc, &words)?;
        link.read(Through::Skc, &mut host)
    })?;
    ensure!(host == words, "a round trip changed the data");
    Ok(bytes)
}
