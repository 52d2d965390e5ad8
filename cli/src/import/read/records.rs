//! Structs and unions.

use clang_sys::*;
use skc_types::__private::Repr;

use super::reader::Reader;
use super::tags;
use crate::import::clang::Cursor;
use crate::import::model::{Field, Kind, Reason, Record};

/// For each offset that it is asked, libclang visits every nested field.
const MAX_FIELDS: usize = 16384;

impl<'u> Reader<'u> {
    pub(super) fn record(&mut self, cursor: Cursor<'u>) -> Result<Kind, Reason> {
        let fields = cursor.ty().fields();
        let inside =
            |field: &Cursor<'u>| self.field_counts.get(&field.ty().canonical().declaration());
        let count = fields.len() + fields.iter().filter_map(inside).sum::<usize>();
        self.field_counts.insert(cursor, count.min(MAX_FIELDS));
        if count > MAX_FIELDS {
            return Err(format!("it has more than {MAX_FIELDS} fields, with those nested in it"));
        }
        let typedef = self.typedefs.get(&cursor).copied();
        let tag = tags::tag(cursor, typedef);
        let ty = typedef.unwrap_or(cursor).ty();
        let (size, align) = ty.size().zip(ty.align()).ok_or("clang gives it no size")?;
        let repr = if cursor.kind() == CXCursor_UnionDecl { Repr::UNION } else { Repr::STRUCT };
        let fields = fields.into_iter().map(|field| self.field(field));
        let fields = fields.collect::<Result<_, _>>()?;
        Ok(Kind::Record(Record { tag, repr, fields, holds_union: false, size, align }))
    }

    fn field(&mut self, cursor: Cursor<'u>) -> Result<Field, Reason> {
        let definition = cursor.ty().declaration();
        let is_anonymous = definition.is_anonymous_member();
        let name = if is_anonymous { String::new() } else { cursor.spelling() };
        let ty = self.declared_type(cursor, cursor.ty());
        Ok(Field {
            ty: ty.map_err(|reason| format!("field `{name}`: {reason}"))?,
            name: name.into(),
            docs: self.comments(if is_anonymous { definition } else { cursor }),
            offset: cursor.offset().ok_or("clang gives it no layout")?,
            is_anonymous,
            is_volatile: cursor.ty().canonical().is_volatile(),
            padding: None,
        })
    }
}
