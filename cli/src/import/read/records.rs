//! Structs and unions, and the names that typedefs give them.

use std::collections::HashMap;

use clang_sys::*;
use skc_types::__private::Repr;

use super::{Reader, types};
use crate::import::clang::Cursor;
use crate::import::model::{Field, Kind, Reason, Record, Tag};

/// For each offset that it is asked, libclang visits every nested field.
const MAX_FIELDS: usize = 16384;

/// Finds the typedef that names each struct, union and enum: the one that repeats its tag, or else
/// the first.
pub(super) fn naming_typedefs<'u>(cursors: &[Cursor<'u>]) -> HashMap<Cursor<'u>, Cursor<'u>> {
    let mut typedefs = HashMap::new();
    for &typedef in cursors.iter().filter(|cursor| cursor.kind() == CXCursor_TypedefDecl) {
        if let Some(definition) = named_by(typedef) {
            let chosen = typedefs.entry(definition).or_insert(typedef);
            if typedef.spelling() == definition.spelling() && !is_untagged(definition) {
                *chosen = typedef;
            }
        }
    }
    typedefs
}

/// The struct, union or enum that a typedef stands for as it is.
fn named_by(typedef: Cursor<'_>) -> Option<Cursor<'_>> {
    let ty = typedef.underlying_type();
    // Some versions of clang wrap `struct Tag` in a type of its own.
    let kind = if ty.kind() == CXType_Elaborated { ty.named() } else { ty }.kind();
    let is_tag = matches!(kind, CXType_Record | CXType_Enum);
    let definition =
        ty.declaration().definition().filter(|_| is_tag && !types::is_qualified(ty))?;
    let (size, own, given) = (ty.size()?, ty.align()?, typedef.ty().align()?);
    // `typedef struct {..} T __attribute__((aligned(16)))` aligns only the typedef, and does not
    // round the size. Where nothing can tell the difference, it counts for the struct.
    let raises = given > own && size % given == 0 && kind == CXType_Record;
    (given == own || raises && is_untagged(definition)).then_some(definition)
}

/// Clang spells such a type as the typedef that names it, or by its place.
pub(super) fn is_untagged(cursor: Cursor<'_>) -> bool {
    let keyword = match cursor.kind() {
        CXCursor_StructDecl => "struct",
        CXCursor_UnionDecl => "union",
        CXCursor_EnumDecl => "enum",
        _ => return false,
    };
    cursor.is_unnamed() || cursor.ty().spelling() != format!("{keyword} {}", cursor.spelling())
}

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
        let tag = match typedef {
            _ if cursor.is_anonymous_member() => Tag::Anonymous,
            _ if is_untagged(cursor) => Tag::Same,
            Some(typedef) if typedef.spelling() == cursor.spelling() => Tag::Same,
            Some(_) => Tag::Other(cursor.spelling()),
            None => Tag::Only,
        };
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
            docs: self.sources.comments(if is_anonymous { definition } else { cursor }),
            offset: cursor.offset().ok_or("clang gives it no layout")?,
            is_anonymous,
            is_volatile: cursor.ty().canonical().is_volatile(),
            padding: None,
        })
    }
}
