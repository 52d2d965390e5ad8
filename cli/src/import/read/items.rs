//! Turns each macro and each declaration into an item.

use std::collections::{HashMap, HashSet};
use std::mem;

use clang_sys::*;

use super::probes::Macro;
use super::reader::Reader;
use super::tags;
use crate::import::clang::Cursor;
use crate::import::model::{Declaration, Declared, Id, Item, Kind, Origin, Place};
use crate::import::text::Spot;

impl<'u> Reader<'u> {
    pub(super) fn read(mut self, macros: &[Macro<'u>]) -> (Vec<Item>, Vec<Declaration>) {
        self.find_type_macros(macros);
        let mut items = Vec::from_iter(macros.iter().map(|it| self.macro_(it)));
        let redeclared = self.redeclared_variables();
        for cursor in self.declarations.clone() {
            let mut item = self.declaration(cursor);
            if redeclared.contains(&cursor.canonical()) {
                item.leave_out("it is declared more than once".into());
            }
            items.push(item);
        }
        (items, self.all_declarations())
    }

    fn declaration(&mut self, cursor: Cursor<'u>) -> Item {
        let kind = match cursor.kind() {
            CXCursor_StructDecl | CXCursor_UnionDecl => self.record(cursor),
            CXCursor_EnumDecl => self.enumeration(cursor),
            CXCursor_EnumConstantDecl => self.enumerator(cursor),
            CXCursor_TypedefDecl => self.alias(cursor),
            CXCursor_VarDecl => self.variable(cursor),
            _ => self.kernel(cursor),
        };
        let spot = self.spot(cursor).expect("only what is in the user's files has an id");
        let (mut name, mut docs) = (cursor.spelling(), self.comments(cursor));
        if let Some(&typedef) = self.typedefs.get(&cursor) {
            name = typedef.spelling();
            docs = std::cmp::max_by_key(self.comments(typedef), docs, Vec::len);
        } else if tags::is_untagged(cursor) {
            // Its comment is that of the field or the variable that it is the type of.
            (name, docs) = Default::default();
        }
        let file = self.text.source(spot.file).name.clone();
        Item {
            name: name.into(),
            place: Place { file, line: cursor.position().map_or(0, |at| at.line as usize) },
            spot,
            origin: self.origin(cursor, spot),
            docs,
            kind: kind.unwrap_or_else(Kind::LeftOut),
            operands: mem::take(&mut self.operands),
            notes: Vec::new(),
        }
    }

    fn origin(&self, cursor: Cursor<'u>, spot: Spot) -> Origin {
        if cursor.kind() != CXCursor_FunctionDecl {
            return Origin::Declaration;
        }
        let source = self.text.source(spot.file);
        let is_past_signature = |&token: &usize| matches!(source.word(token), "{" | ";" | "");
        let end = (source.token_at(spot.offset)..).find(is_past_signature).unwrap_or(0);
        Origin::Signature(source.token_at(spot.offset)..end)
    }

    /// An `extern` declaration would contradict the header's `static` one.
    fn redeclared_variables(&self) -> HashSet<Cursor<'u>> {
        let variables = self.top_level.iter().filter(|cursor| cursor.kind() == CXCursor_VarDecl);
        variables.filter(|it| it.canonical() != **it).map(|it| it.canonical()).collect()
    }

    /// Where each item stands, and each thing at the top level that is none.
    fn all_declarations(&self) -> Vec<Declaration> {
        let mut owners = HashMap::<Cursor<'u>, Id>::new();
        for &cursor in &self.declarations {
            let id = self.id(cursor).expect("each declaration has an id");
            owners.extend(self.typedefs.get(&cursor).map(|&typedef| (typedef, id)));
            owners.insert(cursor, id);
        }
        let naming_typedefs = self.declarations.iter().filter_map(|it| self.typedefs.get(it));
        let others = self.top_level.iter().filter(|cursor| !owners.contains_key(cursor));
        let declare = |&cursor: &Cursor<'u>| {
            let is_tag = tags::keyword(cursor).is_some();
            let what = match owners.get(&cursor) {
                _ if cursor.kind() == CXCursor_FunctionDecl => Declared::Other,
                // `struct Tag` with no body, and a stray `;`, mean the same beside the header.
                None if is_tag && !cursor.is_definition() => return None,
                None if cursor.kind() == CXCursor_UnexposedDecl => return None,
                None => Declared::Other,
                Some(_) if cursor.kind() == CXCursor_EnumDecl && !self.has_name(cursor) => {
                    Declared::Enumerators
                }
                Some(&id) if is_tag && !tags::is_untagged(cursor) => Declared::Tagged(id),
                Some(&id) => Declared::Item(id),
            };
            let (spot, extent) = (self.spot(cursor)?, cursor.extent());
            let is_in_one_file = cursor
                .ends()
                .iter()
                .all(|end| end.map(|it| it.file) == cursor.position().map(|it| it.file));
            let (start, end) =
                if is_in_one_file { (extent.start, extent.end) } else { (spot.offset, 0) };
            let bytes = start.min(spot.offset)..end.max(spot.offset + 1);
            Some(Declaration { file: spot.file, bytes, what, is_in_one_file })
        };
        self.declarations.iter().chain(naming_typedefs).chain(others).filter_map(declare).collect()
    }
}
