//! `skc import` against bindgen, each as a whole process on the same declarations.
//!
//! bindgen reads them as plain C, and writes neither layout checks nor formatted text. skc does both.

use std::process::Command;
use std::slice;

use anyhow::{Context, Result};

use crate::options::{Options, Size};
use crate::project::{self, Project};
use crate::structs::{self, HOST_TYPEDEFS, Struct};
use crate::table::{Table, Target};
use crate::{timing, tools};

pub fn run(options: &Options, table: &Table) -> Result<()> {
    let project = Project::single("import", &format!("[dependencies]\n{}", project::skc_types()))?;
    let (mut ours, mut theirs) =
        (Command::new(tools::skc()?), Command::new(tools::peer("bindgen")?));
    ours.args(["import", "--force"])
        .arg(project.path("device.h"))
        .arg("-o")
        .arg(project.path("src/ours.rs"));
    theirs.arg(project.path("host.h")).arg(project.path("src/theirs.rs"));

    for (size, lines, repeats) in options.cases([(200, 11), (2000, 11), (20_000, 5)]) {
        let (header, assertions) = declarations(lines);
        project.write("device.h", &header)?;
        project.write("host.h", &format!("{HOST_TYPEDEFS}{header}"))?;
        let library = format!(
            "#![allow(warnings)]\nmod ours;\nmod theirs;\n\
             mod check_ours {{ use crate::ours::device::*;\n{assertions}}}\n\
             mod check_theirs {{ use crate::theirs::*;\n{assertions}}}\n"
        );
        project.write("src/lib.rs", &library)?;

        let time = |command: &mut Command| Ok(timing::once(|| tools::output(command))?.0);
        let samples =
            timing::interleave(repeats, [&mut || time(&mut ours), &mut || time(&mut theirs)])?;
        project.cargo("check", "").context("an import is wrong")?;
        let target = (size == Size::Usual).then_some(Target::Faster(1.0));
        table.compare(&format!("{lines} lines"), "bindgen", samples.each_ref(), target);
    }
    Ok(())
}

/// A header of at least so many lines, and what must hold of it in Rust.
fn declarations(lines: usize) -> (String, String) {
    let (mut header, mut assertions, mut written) = (String::new(), String::new(), 0);
    for (index, it @ Struct { name, .. }) in structs::generate(lines / 10).iter().enumerate() {
        // One block for each struct, because rustc is quadratic in the length of a block.
        assertions += "const _: () = {\n";
        let mut c = format!("#define LIMIT_{index} {}\n", 3 * index);
        assertions += &format!("assert!(LIMIT_{index} as usize == {});\n", 3 * index);
        if index % 4 == 0 {
            c += &format!("typedef enum {{ OFF_{index}, ON_{index} }} Mode{index};\n");
            assertions += &format!("assert!(size_of::<Mode{index}>() == 4);\n");
        }
        c += &format!("/** Record number {index}. */\n{}", structs::c(slice::from_ref(it)));
        assertions += &format!("assert!(size_of::<{name}>() == {});\n", it.size());
        for (field, offset) in it.layout() {
            assertions +=
                &format!("assert!(std::mem::offset_of!({name}, {}) == {offset});\n", field.name);
        }
        assertions += "};\n";
        header += &c;
        written += c.lines().count();
        if written >= lines {
            break;
        }
    }
    (header, assertions)
}
