//! `verify` against PyOpenCL's `match_dtype_to_c_struct` for each struct, with no driver cache.

use std::process::Command;

use anyhow::{Result, ensure};
use skc_kernels::{Device, verify};

use crate::options::{Options, Size};
use crate::structs::{self, Struct};
use crate::table::{Table, Target};
use crate::{derived, layout, timing, tools};

pub fn run(options: &Options, table: &Table, device: &Device) -> Result<()> {
    let input = tools::path("target/work/structs.txt");
    let mut pyopencl = Command::new(tools::python()?);
    pyopencl.arg(tools::path("peers/match_structs.py"));
    pyopencl.args([device.info().platform_name(), device.info().name()]).arg(&input);
    // A driver's first build also loads its compiler.
    verify(device, &derived::header(0).with::<i32>())?;

    for (size, count, repeats) in options.cases([(10, 3), (100, 3), (1000, 1)]) {
        let structs = structs::generate(count);
        tools::write(&input, &String::from_iter(structs.iter().map(description)))?;
        layout::check(&derived::header(count).render()?, &structs)?;
        let mut ours = || {
            // No cache has seen this line.
            let header =
                derived::header(count).after(&format!("struct run_{};", fastrand::u64(..)));
            let (seconds, report) = timing::once(|| Ok(verify(device, &header)?))?;
            ensure!(report.unsupported().next().is_none(), "verify left types out:\n{report}");
            Ok(seconds)
        };
        let mut theirs = || {
            let (seconds, layouts) = tools::self_timed(&mut pyopencl)?;
            let expected = String::from_iter(structs.iter().map(size_and_offsets));
            ensure!(layouts == expected, "PyOpenCL found other layouts");
            Ok(seconds)
        };
        let samples = timing::interleave(repeats, [&mut ours, &mut theirs])?;
        let target = (size == Size::Usual).then_some(Target::Faster(5.0));
        table.compare(&format!("{count} structs"), "PyOpenCL", samples.each_ref(), target);
    }
    Ok(())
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
