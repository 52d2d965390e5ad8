//! Tells the user what was imported, and what was not.

use super::model::{Item, Kind, Tag};

/// A line for each definition that is left out or changes, and then the totals.
pub(super) fn report(items: &[Item]) -> Vec<String> {
    let mut lines = Vec::new();
    let (mut types, mut constants, mut kernels, mut left_out) = (0, 0, 0, 0);
    // Whatever holds a type without a name speaks for it.
    for Item { name, place, kind, note, .. } in items.iter().filter(|item| !item.name.c.is_empty())
    {
        let mut say = |text: &str| lines.push(format!("{place}: `{}` {text}", name.c));
        match kind {
            Kind::LeftOut(reason) => {
                say(&format!("is left out: {reason}"));
                left_out += 1;
                continue;
            }
            Kind::Record(record) => {
                if record.fields.iter().any(|field| field.padding.is_some()) {
                    say("gains padding fields for its alignment; initialise it by field name");
                }
                types += usize::from(record.tag != Tag::Anonymous);
            }
            Kind::Enum(_) | Kind::Alias(_) => types += 1,
            Kind::Constant(_) => constants += 1,
            Kind::Kernel(_) => kernels += 1,
        }
        note.iter().for_each(|note| say(note));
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
