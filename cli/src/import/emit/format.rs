//! Lays out Rust source with prettyplease.

use super::docs;

/// Formats some items, as they stand inside the module.
pub(super) fn items(source: &str) -> syn::Result<String> {
    let formatted = prettyplease::unparse(&syn::parse_file(&format!("mod m {{ {source} }}"))?);
    let inside = formatted.trim_start_matches("mod m {").trim_end().strip_suffix('}');
    Ok(inside.unwrap_or_default().trim_start_matches('\n').to_owned())
}

/// A C comment as the doc comment of what follows.
pub(super) fn docs(comment: &[String]) -> String {
    docs::markdown(comment).iter().map(|line| format!("/// {line}\n")).collect()
}

/// `#[skc(..)]`, if there are options for it.
pub(super) fn options(options: impl IntoIterator<Item = String>) -> String {
    let options = Vec::from_iter(options);
    if options.is_empty() { String::new() } else { format!("#[skc({})]", options.join(", ")) }
}
