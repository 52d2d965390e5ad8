//! Compile-time checks that Rust lays out each record as clang did.

use super::{Emitter, Lines};
use crate::import::case::escape;

const HEADING: &str =
    "// The layouts that clang gave the C definitions. Remove a block to change its type.";

impl Emitter<'_> {
    pub(super) fn assertions(&self) -> impl Iterator<Item = Lines> {
        let records =
            self.emitted().filter_map(|(_, item)| Some((&item.name.rust, item.record()?)));
        records.enumerate().map(|(index, (name, record))| {
            let mut lines = Lines::default();
            if index == 0 {
                lines.line(HEADING);
            }
            lines.item(&[], |lines| {
                lines.block("const _: () = {", "};", |lines| {
                    lines.line(format!("assert!(size_of::<{name}>() == {});", record.size));
                    lines.line(format!("assert!(align_of::<{name}>() == {});", record.align));
                    for field in &record.fields {
                        let (field, offset) = (escape(&field.name.rust), field.offset);
                        lines.forgo_rustfmt_for_arguments(&format!("{name}, {field}"));
                        lines.line(format!("assert!(offset_of!({name}, {field}) == {offset});"));
                    }
                });
            });
            lines
        })
    }
}
