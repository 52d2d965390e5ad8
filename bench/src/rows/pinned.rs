//! Transfers of [`Pinned`] memory, against opencl3 on memory that it mapped itself.

use std::cell::RefCell;

use anyhow::Result;
use skc_kernels::{Device, Pinned};

use crate::options::{Options, Size};
use crate::raw::{self, Link, Through};
use crate::table::{self, Table, Target};
use crate::timing;

const SIZES: [(Size, usize); 3] =
    [(Size::Small, 1 << 20), (Size::Usual, 32 << 20), (Size::Usual, 256 << 20)];

pub fn run(options: &Options, table: &Table, device: &Device) -> Result<()> {
    let target = raw::is_discrete_gpu(device)?.then_some(Target::Faster(0.95));
    for bytes in options.inputs(&SIZES) {
        let words = raw::random_words(bytes);
        let link = RefCell::new(Link::new(device, &words)?);
        let mut pinned = Pinned::filled(device, 0, words.len())?;
        for (direction, timed) in raw::directions() {
            let samples = raw::with_mapped(device, words.len(), |mapped| {
                let mut ours = || timed(&mut link.borrow_mut(), Through::Skc, &mut pinned);
                let mut theirs = || timed(&mut link.borrow_mut(), Through::Opencl3, mapped);
                timing::interleave(options.repeats(11), [&mut ours, &mut theirs])
            })??;
            let case = format!("{direction} {}", table::size(bytes));
            table.compare(&case, "the link's rate", samples.each_ref(), target);
        }
    }
    Ok(())
}
