//! `Header::render` against cbindgen's generate and write, with its scaling and its memory.
//!
//! Each side times itself in a new process, and writes to memory.

use std::fs;
use std::process::Command;

use anyhow::Result;

use crate::options::{Options, Size};
use crate::renderer::{self, Renderer};
use crate::structs::{self, PART};
use crate::table::{Table, Target};
use crate::{layout, timing, tools};

pub fn run(options: &Options, table: &Table) -> Result<()> {
    let cbindgen = tools::peer("cbindgen")?;
    let (source, header) = (tools::path("target/work/all.rs"), tools::path("target/work/all.h"));
    let mut medians = Vec::new();
    for (size, count, repeats) in options.cases([(500, 15), (5000, 15), (50_000, 3)]) {
        let structs = structs::generate(count);
        let parts = structs
            .chunks(PART)
            .map(|part| structs::skc_module("structs", part) + "pub use structs::MODULE;\n");
        let mut ours = Renderer::build("render", &Vec::from_iter(parts))?;
        tools::write(&source, &structs::rust(&structs, ""))?;
        let mut theirs = Command::new(&cbindgen);
        theirs.arg(&source).arg(&header).arg(count.to_string());

        let samples = timing::interleave(
            repeats,
            [&mut || ours.time(), &mut || Ok(tools::self_timed(&mut theirs)?.0)],
        )?;
        layout::check(&ours.header()?, &structs)?;
        layout::check(&fs::read_to_string(&header)?, &structs)?;

        let target = (size == Size::Usual).then_some(Target::Faster(10.0));
        table.compare(&format!("{count} structs"), "cbindgen", samples.each_ref(), target);
        medians.push((count, samples[0].median()));
        if size == Size::Large {
            let (case, mb) =
                (format!("peak memory, {count} structs"), ours.peak_memory / 1_000_000);
            table.figure(&case, &format!("{mb} MB"), Some(("< 200 MB", mb < 200)));
        }
    }
    renderer::report_scaling(table, &medians);
    Ok(())
}
