//! Structs and unions.

use super::{Emitter, Lines, rename};
use crate::import::case::escape;
use crate::import::model::{Field, Item, Record, Tag, Ty};

impl Emitter<'_> {
    pub(super) fn record(&self, lines: &mut Lines, item: &Item, record: &Record) {
        let Record { tag, repr, fields, .. } = record;
        let debug = if record.holds_union { "" } else { "Debug, " };
        let hint = match (repr.pack, repr.align) {
            (1, _) => ", packed".into(),
            (pack, _) if repr.is_packed() => format!(", packed({pack})"),
            (_, 1) => String::new(),
            (_, align) => format!(", align({align})"),
        };
        let tag = match tag {
            Tag::Same => None,
            Tag::Other(tag) => Some(format!("tag = \"{tag}\"")),
            Tag::Only => Some("tag_only".into()),
            Tag::Anonymous => Some("skip".into()),
        };
        let keyword = if repr.is_union { "union" } else { "struct" };
        lines.item(&item.docs, |lines| {
            lines.line(format!("#[derive(Clone, Copy, {debug}Shared)]"));
            lines.line(format!("#[repr(C{hint})]"));
            lines.options(rename(&item.name).into_iter().chain(tag));
            lines.block(format!("pub {keyword} {} {{", item.name.rust), "}", |lines| {
                fields.iter().for_each(|field| self.field(lines, field));
            });
        });
    }

    fn field(&self, lines: &mut Lines, field: &Field) {
        if let Some((size, name)) = &field.padding {
            lines.line(format!("pub {name}: [skc_uchar; {size}],"));
        }
        lines.docs(&field.docs);
        let flags = [
            (field.is_anonymous, "anonymous"),
            (field.is_volatile && !field.is_anonymous, "volatile"),
            (matches!(field.ty.resolved(), Ty::Array(_, 0, _)), "flexible"),
        ];
        let flags = flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag.into());
        lines.options(rename(&field.name).filter(|_| !field.is_anonymous).into_iter().chain(flags));
        lines.line(format!("pub {}: {},", escape(&field.name.rust), self.ty(&field.ty)));
    }
}
