//! Parts of a rendered header to quote in an error. Nothing is decided by them.

/// A kernel's prototype.
pub(crate) fn prototype_of<'a>(header: &'a str, kernel: &str) -> Option<&'a str> {
    let start = header.find(&format!("\nkernel void {kernel}("))? + 1;
    let len = header[start..].find(");\n")? + 2;
    Some(&header[start..start + len])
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
