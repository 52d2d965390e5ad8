//! Parts of a rendered header to quote in an error. Nothing is decided by them.

use crate::language::Language;

/// A kernel's prototype, as a note for a log.
pub(crate) fn quote_prototype(header: &str, kernel: &str, language: Language) -> Option<String> {
    let start = header.find(&format!("\n{} {kernel}(", language.prototype_opening()))? + 1;
    let len = header[start..].find(");\n")? + 2;
    Some(format!("Rust declares it as:\n{}\n", &header[start..start + len]))
}

/// The names of the fields and the parameters. Each ends an indented line, but for any lengths.
pub(crate) fn member_names(header: &str) -> impl Iterator<Item = &str> {
    let declarations =
        header.lines().filter(|line| line.starts_with("    ") && !line.contains("//"));
    declarations.filter_map(|line| {
        let declarator = line.split('[').next()?.trim_end_matches([';', ',', ')']);
        declarator.rsplit([' ', '*']).next()
    })
}
