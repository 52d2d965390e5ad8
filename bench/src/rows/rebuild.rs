//! A rebuild after one field of one struct changes its type.

use anyhow::Result;

use crate::options::{Options, Size};
use crate::structs::{self, Element};
use crate::table::{Table, Target};
use crate::timing;
use crate::user_crate::{PEER, Route, UserCrate};

pub fn run(options: &Options, table: &Table) -> Result<()> {
    for (size, count, repeats) in options.cases([(50, 5), (500, 7), (5000, 1)]) {
        let mut run_time = editor(Route::RunTime, count)?;
        let mut build_script = editor(Route::BuildScript, count)?;
        let mut theirs = editor(Route::Cbindgen, count)?;
        let [run_time, build_script, theirs] =
            timing::interleave(repeats, [&mut run_time, &mut build_script, &mut theirs])?;
        for (route, ours, times) in [("run time", run_time, 2.0), ("build.rs", build_script, 1.3)] {
            let target = (size == Size::Usual).then_some(Target::Faster(times));
            table.compare(&format!("{count} structs, {route}"), PEER, [&ours, &theirs], target);
        }
    }
    Ok(())
}

/// Builds a crate once. Each call of the result then makes another edit, and times its rebuild.
fn editor(route: Route, count: usize) -> Result<impl FnMut() -> Result<f64>> {
    let (mut structs, mut edits) = (structs::generate(count), 0);
    let user_crate = UserCrate::new(route, &structs)?;
    let mut edit = move || {
        edits += 1;
        structs[count / 2].fields[0].element = Element::word(edits);
        user_crate.time(&structs)
    };
    edit().map(|_| edit)
}
