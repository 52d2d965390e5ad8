//! Compile-time checks that Rust lays out each record as clang did.

use crate::import::case::escape;
use crate::import::model::Record;

pub(super) const HEADING: &str =
    "    // The layouts that clang gave the C definitions. Remove a block to change its type.\n";

/// The text is final, because prettyplease does not lay out the arguments of `assert!`.
pub(super) fn layout(name: &str, Record { size, align, fields, .. }: &Record) -> String {
    let whole = [(format!("size_of::<{name}>()"), size), (format!("align_of::<{name}>()"), align)];
    let offsets = (fields.iter())
        .map(|field| (format!("offset_of!({name}, {})", escape(&field.name.rust)), &field.offset));
    let lines = (whole.into_iter().chain(offsets))
        .map(|(measure, bytes)| format!("        assert!({measure} == {bytes});\n"));
    format!("    const _: () = {{\n{}    }};\n", lines.collect::<String>())
}
