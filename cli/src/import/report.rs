//! Tells the user what was imported, and what was not.

use std::collections::HashMap;

use super::model::{Item, Kind, Tag};

/// A remark that holds for this many definitions is made once, above a list of their names.
const MIN_GROUP: usize = 4;

/// The column at which a list of names wraps.
const WIDTH: usize = 100;

/// Names each definition that is left out or has a note, and ends with the totals.
///
/// The lists come first, so that the remarks on single definitions stay on the screen.
pub(super) fn report(items: &[Item]) -> String {
    // A type without a name is reported through the definition that holds it.
    let named = Vec::from_iter(items.iter().filter(|item| !item.name.c.is_empty()));
    let remarks = Vec::from_iter(named.iter().flat_map(|&item| remarks(item)));
    let mut subjects = HashMap::<&str, Vec<&Item>>::new();
    for (item, remark) in &remarks {
        subjects.entry(remark).or_default().push(item);
    }
    let (mut lists, mut lines) = (String::new(), String::new());
    for (item, remark) in &remarks {
        match subjects.get(&**remark) {
            Some(group) if group.len() < MIN_GROUP => {
                lines += &format!("{}: `{}` {remark}\n", item.place, item.name.c);
            }
            Some(group) => {
                lists += &format!("Each of these {} {remark}\n{}\n", group.len(), names(group));
                subjects.remove(&**remark);
            }
            // An earlier list has named it.
            None => {}
        }
    }
    lists + &lines + &totals(&named)
}

/// What there is to say about an item. Each remark reads as the rest of a sentence about it.
fn remarks(item: &Item) -> Vec<(&Item, String)> {
    match &item.kind {
        Kind::LeftOut(reason) => vec![(item, format!("is left out: {reason}"))],
        _ => item.notes.iter().map(|note| (item, note.clone())).collect(),
    }
}

/// The names of some items, file by file.
fn names(items: &[&Item]) -> String {
    let mut items = items.to_vec();
    items.sort_by_key(|item| item.spot);
    let mut text = String::new();
    for in_file in items.chunk_by(|a, b| a.spot.file == b.spot.file) {
        let mut line = format!("    {}:", in_file[0].place.file);
        for name in in_file.iter().map(|item| &item.name.c) {
            if line.len() + name.len() >= WIDTH {
                text += &format!("{line}\n");
                line = " ".repeat(7);
            }
            line += &format!(" {name}");
        }
        text += &format!("{line}\n");
    }
    text
}

fn totals(items: &[&Item]) -> String {
    let (mut types, mut constants, mut kernels, mut left_out) = (0, 0, 0, 0);
    for item in items {
        match &item.kind {
            Kind::Record(record) if record.tag == Tag::Anonymous => {}
            Kind::Record(_) | Kind::Enum(_) | Kind::Alias(_) => types += 1,
            Kind::Constant(_) => constants += 1,
            Kind::Kernel(_) => kernels += 1,
            Kind::LeftOut(_) => left_out += 1,
        }
    }
    let count = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
    format!(
        "Imported {}, {} and {}; left out {left_out}.\n",
        count(types, "type"),
        count(constants, "constant"),
        count(kernels, "kernel"),
    )
}
