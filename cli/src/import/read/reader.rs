//! What the front end knows of a program while it reads the definitions one by one.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use clang_sys::*;

use super::probes::Macro;
use super::{files, tags, types};
use crate::import::clang::{Cursor, File, Unit};
use crate::import::formula::Formula;
use crate::import::model::{Id, Reason, Ty};
use crate::import::text::{self, Spot, Text, is_ours};

pub(super) struct Reader<'u> {
    pub(super) text: &'u Text<'u>,
    files: HashMap<File<'u>, usize>,
    /// All that the user's files declare at their top level.
    pub(super) top_level: Vec<Cursor<'u>>,
    /// The declarations that become items. Their ids follow those of the macros.
    pub(super) declarations: Vec<Cursor<'u>>,
    /// The id for the canonical cursor of each of them.
    ids: HashMap<Cursor<'u>, Id>,
    /// The typedef that gives a struct, a union or an enum its name, and is no item itself.
    pub(super) typedefs: HashMap<Cursor<'u>, Cursor<'u>>,
    /// The enum of each enumerator.
    pub(super) owners: HashMap<Cursor<'u>, Cursor<'u>>,
    /// The macros, enumerators and variables, which a formula can name.
    constants: HashMap<String, Id>,
    /// The names and the tags of the program's types.
    type_names: HashSet<String>,
    /// The macros that stand for types.
    pub(super) type_macros: HashMap<&'u str, (Id, Ty)>,
    /// What each typedef and enum that was met so far stands for.
    pub(super) named_types: HashMap<Cursor<'u>, Result<Ty, Reason>>,
    /// The number of fields in each record, with those of the records inside it.
    pub(super) field_counts: HashMap<Cursor<'u>, usize>,
    /// The definitions that the values and lengths of the current item are computed from.
    pub(super) operands: Vec<String>,
}

impl<'u> Reader<'u> {
    pub(super) fn new(
        unit: &'u Unit,
        text: &'u Text<'u>,
        mut cursors: Vec<Cursor<'u>>,
        macros: &[Macro<'u>],
    ) -> Self {
        let files = files::indices(unit);
        cursors.retain(|cursor| cursor.position().is_some_and(|at| files.contains_key(&at.file)));
        let typedefs = tags::naming_typedefs(&cursors);
        let mut reader = Self {
            text,
            files,
            top_level: cursors.clone(),
            declarations: Vec::new(),
            ids: HashMap::new(),
            type_names: typedefs.values().map(|typedef| typedef.spelling()).collect(),
            typedefs,
            owners: HashMap::new(),
            constants: macros
                .iter()
                .zip(0..)
                .map(|(it, id)| (it.definition.name.into(), id))
                .collect(),
            type_macros: HashMap::new(),
            named_types: HashMap::new(),
            field_counts: HashMap::new(),
            operands: Vec::new(),
        };
        let mut seen = reader.typedefs.values().map(|typedef| typedef.canonical()).collect();
        for cursor in cursors {
            reader.declare(cursor, macros.len(), &mut seen);
        }
        reader
    }

    /// Gives ids to a declaration and to those inside it, if they are to be items.
    fn declare(&mut self, cursor: Cursor<'u>, first_id: Id, seen: &mut HashSet<Cursor<'u>>) {
        let is_item = match cursor.kind() {
            CXCursor_StructDecl | CXCursor_UnionDecl | CXCursor_EnumDecl => cursor.is_definition(),
            CXCursor_TypedefDecl | CXCursor_EnumConstantDecl => true,
            CXCursor_VarDecl => cursor.definition().is_none_or(|definition| definition == cursor),
            CXCursor_FunctionDecl => cursor.is_kernel(),
            _ => false,
        };
        if !is_item {
            return;
        }
        let name = cursor.spelling();
        let is_from_skc = is_ours(&name) || types::packed_lane(&name).is_some();
        if is_from_skc || self.spot(cursor).is_none() || !seen.insert(cursor.canonical()) {
            return;
        }
        if matches!(cursor.kind(), CXCursor_StructDecl | CXCursor_UnionDecl) {
            cursor.children().into_iter().for_each(|nested| self.declare(nested, first_id, seen));
        }
        let id = first_id + self.declarations.len();
        self.ids.insert(cursor.canonical(), id);
        self.declarations.push(cursor);
        match cursor.kind() {
            CXCursor_EnumConstantDecl | CXCursor_VarDecl => _ = self.constants.insert(name, id),
            CXCursor_FunctionDecl => {}
            _ => _ = self.type_names.insert(name),
        }
        if cursor.kind() == CXCursor_EnumDecl {
            for enumerator in cursor.children() {
                self.owners.insert(enumerator, cursor);
                self.declare(enumerator, first_id, seen);
            }
        }
    }

    pub(super) fn id(&self, declaration: Cursor<'u>) -> Option<Id> {
        self.ids.get(&declaration.canonical()).copied()
    }

    /// Where a cursor's name is, if that is in one of the user's files.
    pub(super) fn spot(&self, cursor: Cursor<'u>) -> Option<Spot> {
        let at = cursor.position()?;
        Some(Spot { file: *self.files.get(&at.file)?, offset: at.offset })
    }

    /// The tokens within some bytes of a cursor's file.
    pub(super) fn words(&self, cursor: Cursor<'u>, bytes: Range<usize>) -> Vec<&'u str> {
        self.spot(cursor).map_or_else(Vec::new, |at| self.text.source(at.file).words(bytes))
    }

    /// The tokens of a declaration behind its name.
    pub(super) fn words_after_name(&self, cursor: Cursor<'u>) -> Vec<&'u str> {
        let name = self.spot(cursor).map_or(0, |at| at.offset);
        self.words(cursor, name + 1..cursor.extent().end)
    }

    pub(super) fn comments(&self, cursor: Cursor<'u>) -> Vec<String> {
        let comments = |at: Spot| text::comments(self.text.source(at.file), cursor.extent());
        self.spot(cursor).map_or_else(Vec::new, comments)
    }

    pub(super) fn formula(&self, words: &[&str]) -> Option<Formula> {
        Formula::parse(words, &|name| self.constants.get(name).copied())
    }

    /// Notes which of the program's definitions a computation depends on.
    pub(super) fn note_operands(&mut self, words: &[&str]) {
        let measures = words
            .iter()
            .any(|word| *word == "sizeof" || word.contains("offsetof") || word.contains("lignof"));
        for &word in words.iter().filter(|word| text::is_word(word) && !is_ours(word)) {
            let is_operand =
                if self.type_macros.contains_key(word) || self.type_names.contains(word) {
                    measures
                } else {
                    self.constants.contains_key(word)
                        || self.text.usage.compiled_lines(word).next().is_some()
                };
            if is_operand {
                self.operands.push(word.to_owned());
            }
        }
    }
}
