//! The C that stops a build under other settings than the module was imported with.

use std::collections::BTreeSet;

use super::editor::Editor;
use crate::import::text::{BuildOption, Conditional};

/// Puts an `#error` in each branch that the import did not take, the missing `#else` included.
pub(super) fn guard_branches(
    editor: &mut Editor<'_>,
    conditional: &Conditional<'_>,
    header: &str,
    settings: &BTreeSet<&str>,
) {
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

pub(super) fn integer_check(
    BuildOption { name, value, .. }: &BuildOption,
    header: &str,
) -> Vec<String> {
    vec![
        format!("#if !defined({name}) || ({name}) != ({value})"),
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
