//! `verify` against PyOpenCL's `match_dtype_to_c_struct` for each struct, with empty caches and
//! then with those that the first run left.

use std::process::Command;

use anyhow::{Result, ensure};
use skc_kernels::{Device, verify};

use crate::options::{Options, Size};
use crate::start::Caches;
use crate::structs::{self, Struct};
use crate::table::{Table, Target};
use crate::{derived, layout, timing, tools};

pub fn run(options: &Options, table: &Table, device: &Device) -> Result<()> {
    let input = tools::path("target/work/structs.txt");
    let python = tools::python()?;
    for (size, count, repeats) in options.cases([(10, 3), (100, 3), (1000, 1)]) {
        let structs = structs::generate(count);
        tools::write(&input, &String::from_iter(structs.iter().map(description)))?;
        layout::check(&derived::header(count).render()?, &structs)?;
        let ours = |caches: &Caches| caches.start("verify", count);
        let theirs = |caches: &Caches| {
            let mut pyopencl = Command::new(&python);
            pyopencl.arg(tools::path("peers/match_structs.py"));
            pyopencl.args([device.info().platform_name(), device.info().name()]).arg(&input);
            let (seconds, layouts) = tools::self_timed(caches.give_to(&mut pyopencl))?;
            let expected = String::from_iter(structs.iter().map(size_and_offsets));
            ensure!(layouts == expected, "PyOpenCL found other layouts");
            Ok(seconds)
        };
        let target = (size == Size::Usual).then_some(Target::Faster(10.0));

        let (mut our_caches, mut their_caches) = (Caches::empty()?, Caches::empty()?);
        let first = timing::interleave(
            repeats,
            [&mut || ours(our_caches.emptied()?), &mut || theirs(their_caches.emptied()?)],
        )?;
        table.compare(&format!("{count} structs, first"), "PyOpenCL", first.each_ref(), target);
        let warm = timing::interleave(
            repeats,
            [&mut || ours(&our_caches), &mut || theirs(&their_caches)],
        )?;
        table.compare(&format!("{count} structs, warm"), "PyOpenCL", warm.each_ref(), target);
    }
    Ok(())
}

pub fn ours(device: &Device, count: usize) -> Result<f64> {
    // A driver's first build also loads its compiler. PyOpenCL's script does the same.
    verify(device, &derived::header(0).with::<i32>())?;
    let (seconds, report) = timing::once(|| Ok(verify(device, &derived::header(count))?))?;
    ensure!(report.unsupported().next().is_none(), "verify left types out:\n{report}");
    Ok(seconds)
}

/// A line of the script's input.
fn description(it: &Struct) -> String {
    let fields = it.fields.iter().map(|field| {
        let len = field.len.map(|len| len.to_string()).unwrap_or_default();
        format!(" {}:{}:{len}", field.name, field.element.c)
    });
    format!("{}{}\n", it.name, String::from_iter(fields))
}

/// A line of the script's output.
fn size_and_offsets(it: &Struct) -> String {
    let offsets = it.layout().map(|(_, offset)| format!(" {offset}"));
    format!("{}{}\n", it.size(), String::from_iter(offsets))
}
