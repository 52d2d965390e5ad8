//! C names that are reserved, or that two definitions of the rendered header would share.

use std::collections::HashMap;

use skc_names::Role;

use crate::import::model::{Constant, Item, Kind, Place, Reason, Tag, Ty};

/// Checks all but the constants that become macros. Those give way in [`check_macros`].
pub(super) fn check_types(items: &mut [Item]) {
    let mut order: Vec<_> =
        items.iter_mut().filter(|item| item.is_kept() && !is_macro(item)).collect();
    // A type's macro and an enum's tag were no typedefs in C, so they can meet one, and give way.
    order.sort_by_key(|item| match item.kind {
        Kind::Alias(_) => 1,
        Kind::Enum(_) => 2,
        _ => 0,
    });
    claim_all(order, HashMap::new());
}

/// A macro rewrites every later use of its name, which an enumerator or a variable did not.
pub(super) fn check_macros(items: &mut [Item]) {
    let mut taken = HashMap::new();
    for item in items.iter().filter(|item| item.is_kept() && !is_macro(item)) {
        taken.extend(item.c_names().map(|name| (name.to_owned(), item.place.clone())));
    }
    // Of an enumerator `A` and a `#define A A`, the enumerator comes later, and is the one to keep.
    claim_all(items.iter_mut().rev().filter(|item| is_macro(item)), taken);
}

fn claim_all<'a>(items: impl IntoIterator<Item = &'a mut Item>, mut taken: HashMap<String, Place>) {
    for item in items {
        if let Err(reason) = check_spelling(item).and_then(|()| claim(&mut taken, item)) {
            item.kind = Kind::LeftOut(reason);
        }
    }
}

/// On NVIDIA a table of 3-vectors is reached through a macro too.
fn is_macro(item: &Item) -> bool {
    let is_macro = |constant: &Constant| {
        constant.is_macro() || matches!(constant.ty.innermost(), Ty::Vector(_, 3))
    };
    item.constant().is_some_and(is_macro)
}

fn is_tag_only(item: &Item) -> bool {
    item.record().is_some_and(|record| record.tag == Tag::Only)
}

fn check_spelling(item: &Item) -> Result<(), Reason> {
    let check = |what, name: &str, role| match skc_names::check(name, role) {
        Err(refusal) if !name.is_empty() => Err(format!("{what} `{name}` {refusal}")),
        _ => Ok(()),
    };
    check("the name", &item.name.c, if is_tag_only(item) { Role::Member } else { Role::Global })?;
    let Some(record) = item.record() else { return Ok(()) };
    if let Tag::Other(tag) = &record.tag {
        check("the tag", tag, Role::Member)?;
    }
    record.fields.iter().try_for_each(|field| check("field", &field.name.c, Role::Member))
}

fn claim(taken: &mut HashMap<String, Place>, item: &Item) -> Result<(), Reason> {
    if item.name.c.is_empty() || is_tag_only(item) {
        return Ok(());
    }
    if let Some(other) = taken.get(&item.name.c) {
        let what = if is_macro(item) { "a macro" } else { "a typedef" };
        return Err(format!("as {what}, it would clash with a name in the definition at {other}"));
    }
    taken.insert(item.name.c.clone(), item.place.clone());
    Ok(())
}
