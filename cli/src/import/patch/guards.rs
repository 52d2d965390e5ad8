//! The C that stops a build under other settings than the module was imported with.

use std::collections::BTreeSet;

use super::editor::Editor;
use crate::import::text::{BuildOption, Conditional, Source};

/// Puts an `#error` in each branch that the import did not take, the missing `#else` included.
pub(super) fn guard_branches(
    editor: &mut Editor<'_>,
    conditional: &Conditional<'_>,
    header: &str,
    settings: &BTreeSet<&str>,
) {
    if let Some((name, value)) = taken_default(editor.source, conditional) {
        let error = format!("#error \"{header} was imported with another value of {name}\"");
        let closing = editor.source.directives[conditional.directives[1]].tokens.start;
        return editor.add_before(closing, [format!("#elif {}", differs(name, value)), error]);
    }
    let settings = Vec::from_iter(settings.iter().copied()).join(" or ");
    let error = format!("#error \"{header} was imported with another setting of {settings}\"");
    let Some((&closing, branches)) = conditional.directives.split_last() else { return };
    for (index, &opening) in branches.iter().enumerate() {
        if conditional.taken != Some(index) {
            editor.add_after(opening, [error.clone()]);
        }
    }
    let has_else = branches.iter().any(|&opening| editor.source.keyword(opening) == "else");
    if conditional.taken.is_some() && !has_else {
        editor.add_before(editor.source.directives[closing].tokens.start, ["#else".into(), error]);
    }
}

/// The name and the number of an `#ifndef N` that holds only `#define N 4`, if the import took it.
/// An option that gives the same number then means the same. Zero is left out, because an `#if`
/// reads any name that is no macro as 0.
fn taken_default<'s>(
    source: &'s Source,
    conditional: &Conditional<'_>,
) -> Option<(&'s str, &'s str)> {
    let &[opening, closing] = &conditional.directives[..] else { return None };
    let [name, value] = source.operands(opening + 1)[..] else { return None };
    let length = source.directives[closing].tokens.start - source.directives[opening].tokens.start;
    let is_default = conditional.taken.is_some()
        && (source.keyword(opening), source.keyword(opening + 1)) == ("ifndef", "define")
        && source.operands(opening) == [name]
        && length == ["#", "ifndef", name, "#", "define", name, value].len();
    (is_default && value.parse::<i32>().is_ok_and(|it| it != 0)).then_some((name, value))
}

/// A condition that tells 4 from 5, from `2+2`, which an operator takes apart, and from `4u`.
fn differs(name: &str, value: &str) -> String {
    format!(
        "({name}) != ({value}) || (~{name}) != (~{value}) || (~({name}) < 0) != (~({value}) < 0)"
    )
}

pub(super) fn integer_check(
    BuildOption { name, value, .. }: &BuildOption,
    header: &str,
) -> Vec<String> {
    vec![
        format!("#if !defined({name}) || {}", differs(name, value)),
        format!("#error \"{header} was imported with -D{name}={value}\""),
        "#endif".into(),
    ]
}

/// The preprocessor cannot compare types, so the compiler does.
pub(super) fn type_check(
    BuildOption { name, value, .. }: &BuildOption,
    header: &str,
) -> Vec<String> {
    let message = format!("{header} was imported with -D{name}={value}");
    vec![
        "#ifndef __cplusplus".into(),
        format!("_Static_assert(__builtin_types_compatible_p({name}, {value}), \"{message}\");"),
        "#endif".into(),
    ]
}
