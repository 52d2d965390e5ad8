//! Tells the user what was imported, and what was not.

use std::path::Path;

use super::case::escape;
use super::model::{Item, Kind, Tag};

/// A line for each definition that is left out or has a note, and then the totals.
pub(super) fn report(items: &[Item]) -> Vec<String> {
    let mut lines = Vec::new();
    let (mut types, mut constants, mut kernels, mut left_out) = (0, 0, 0, 0);
    // Whatever holds a type without a name speaks for it.
    for Item { name, place, kind, notes, .. } in items.iter().filter(|item| !item.name.c.is_empty())
    {
        let mut say = |text: &str| lines.push(format!("{place}: `{}` {text}", name.c));
        match kind {
            Kind::LeftOut(reason) => {
                say(&format!("is left out: {reason}"));
                left_out += 1;
                continue;
            }
            Kind::Record(record) => types += usize::from(record.tag != Tag::Anonymous),
            Kind::Enum(_) | Kind::Alias(_) => types += 1,
            Kind::Constant(_) => constants += 1,
            Kind::Kernel(_) => kernels += 1,
        }
        notes.iter().for_each(|note| say(note));
    }
    let count = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    lines.push(format!(
        "Imported {}, {} and {}; left out {left_out}.",
        count(types, "type"),
        count(constants, "constant"),
        count(kernels, "kernel"),
    ));
    lines
}

/// What is left to do. `patch` is absent if it is empty, and `output` if the module was printed.
pub(super) fn next_steps(
    patch: Option<&Path>,
    output: Option<&Path>,
    module: &str,
    header: &str,
) -> String {
    let apply = match patch.map(|path| path.display().to_string()) {
        Some(path) if path.contains(' ') => format!("Apply the patch: git apply \"{path}\""),
        Some(path) => format!("Apply the patch: git apply {path}"),
        None => {
            "The C loses no definition, so the patch is empty, and there is none to apply.".into()
        }
    };
    let stem = output.and_then(|path| path.file_stem()?.to_str()).unwrap_or(module);
    let save = if output.is_none() {
        format!("Save the module as src/{stem}.rs. ")
    } else {
        String::new()
    };
    let (file, module) = (escape(stem), escape(module));
    format!(
        "
Next steps:
1. {apply}
2. {save}Add skc-types and skc-codegen to Cargo.toml, and `mod {file};` to the crate.
3. Write the header where the kernels' #include finds it:

    let header = skc_codegen::Header::new({header:?}).with_module({file}::{module}::MODULE);
    header.write({header:?})?;

   With skc-kernels no file is needed: call `.header(&header)` on the program's builder."
    )
}
