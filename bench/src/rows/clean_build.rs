//! A clean build of a crate whose `build.rs` writes its header, dependencies included.

use anyhow::Result;

use crate::options::{Options, Size};
use crate::table::{Table, Target};
use crate::user_crate::{PEER, Route, UserCrate};
use crate::{structs, timing};

pub fn run(options: &Options, table: &Table) -> Result<()> {
    for (size, count, repeats) in options.cases([(5, 2), (50, 5), (500, 2)]) {
        let structs = structs::generate(count);
        let ours = UserCrate::new(Route::BuildScript, &structs)?;
        let theirs = UserCrate::new(Route::Cbindgen, &structs)?;
        let samples = timing::interleave(
            repeats,
            [&mut || ours.clean()?.time(&structs), &mut || theirs.clean()?.time(&structs)],
        )?;
        let target = (size == Size::Usual).then_some(Target::Faster(2.5));
        table.compare(&format!("{count} structs"), PEER, samples.each_ref(), target);
    }
    Ok(())
}
