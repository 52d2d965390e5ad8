//! The names that tags and typedefs give to structs, unions and enums.

use std::collections::{HashMap, HashSet};

use clang_sys::*;

use crate::import::clang::Cursor;
use crate::import::model::Tag;

/// Finds the typedef that names each struct, union and enum: the one that repeats its tag, or else
/// the first. A type with a tag does without a typedef that has to stay in C with its statement.
pub(super) fn naming_typedefs<'u>(cursors: &[Cursor<'u>]) -> HashMap<Cursor<'u>, Cursor<'u>> {
    let start = |cursor: &Cursor<'u>| cursor.ends()[0].map(|at| (at.file, at.offset));
    let is_pointer = |it: &&Cursor<'u>| {
        it.kind() == CXCursor_TypedefDecl && it.ty().canonical().kind() == CXType_Pointer
    };
    let staying: HashSet<_> = cursors.iter().filter(is_pointer).map(start).collect();
    let mut typedefs = HashMap::new();
    for &typedef in cursors.iter().filter(|cursor| cursor.kind() == CXCursor_TypedefDecl) {
        if let Some(definition) = named_by(typedef)
            && (is_untagged(definition) || !staying.contains(&start(&typedef)))
        {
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
    let definition = ty.declaration().definition().filter(|_| is_tag && !ty.is_qualified())?;
    let (size, own, given) = (ty.size()?, ty.align()?, typedef.ty().align()?);
    // `typedef struct {..} T __attribute__((aligned(16)))` aligns only the typedef, and does not
    // round the size. Where nothing can tell the difference, it counts for the struct.
    let raises = given > own && size % given == 0 && kind == CXType_Record;
    (given == own || raises && is_untagged(definition)).then_some(definition)
}

/// Clang spells such a type as the typedef that names it, or by its place.
pub(super) fn is_untagged(cursor: Cursor<'_>) -> bool {
    keyword(cursor).is_some_and(|keyword| {
        cursor.is_unnamed() || cursor.ty().spelling() != format!("{keyword} {}", cursor.spelling())
    })
}

pub(super) fn keyword(cursor: Cursor<'_>) -> Option<&'static str> {
    match cursor.kind() {
        CXCursor_StructDecl => Some("struct"),
        CXCursor_UnionDecl => Some("union"),
        CXCursor_EnumDecl => Some("enum"),
        _ => None,
    }
}

/// How C can name a definition, given its naming typedef.
pub(super) fn tag(definition: Cursor<'_>, typedef: Option<Cursor<'_>>) -> Tag {
    match typedef {
        _ if definition.is_anonymous_member() => Tag::Anonymous,
        None if is_untagged(definition) => Tag::Unnamed,
        _ if is_untagged(definition) => Tag::Missing,
        Some(typedef) if typedef.spelling() == definition.spelling() => Tag::Same,
        Some(_) => Tag::Other(definition.spelling()),
        None => Tag::Only,
    }
}
