//! Structs and unions.

use super::emitter::{Emitter, rename, tag_option};
use super::format;
use crate::import::case::escape;
use crate::import::model::{Field, Item, Record, Ty};

impl Emitter<'_> {
    pub(super) fn record(&self, item: &Item, record: &Record) -> String {
        let Record { tag, repr, fields, .. } = record;
        let debug = if record.holds_union { "" } else { "Debug, " };
        let hint = match (repr.pack, repr.align) {
            (1, _) => ", packed".into(),
            (pack, _) if repr.is_packed() => format!(", packed({pack})"),
            (_, 1) => String::new(),
            (_, align) => format!(", align({align})"),
        };
        let tag = tag_option(tag);
        let keyword = if repr.is_union { "union" } else { "struct" };
        let (docs, name) = (format::docs(&item.docs), &item.name.rust);
        let options = format::options(rename(&item.name).into_iter().chain(tag));
        let fields: String = fields.iter().map(|field| self.field(field)).collect();
        format!(
            "{docs} #[derive(Clone, Copy, {debug}Shared)] #[repr(C{hint})]
            {options} pub {keyword} {name} {{ {fields} }}"
        )
    }

    fn field(&self, field: &Field) -> String {
        let padding = field
            .padding
            .iter()
            .map(|(size, name)| format!("#[skc(padding)] pub {name}: [skc_uchar; {size}],"));
        let docs = padding.collect::<String>() + &format::docs(&field.docs);
        let flags = [
            (field.is_anonymous, "anonymous"),
            (field.is_volatile && !field.is_anonymous, "volatile"),
            (matches!(field.ty.resolved(), Ty::Array(_, 0, _)), "flexible"),
        ];
        let flags = flags.into_iter().filter(|(is_set, _)| *is_set).map(|(_, flag)| flag.into());
        let rename = rename(&field.name).filter(|_| !field.is_anonymous);
        let options = format::options(rename.into_iter().chain(flags));
        format!("{docs} {options} pub {}: {},", escape(&field.name.rust), self.ty(&field.ty))
    }
}
