//! The front end: has clang parse the input, and turns what it saw into the model.

mod enums;
mod kernels;
mod macros;
mod program;
mod records;
mod source;
mod types;
mod values;

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use clang_sys::*;
use skc_names::{Refusal, Role};

use self::macros::Macro;
pub(super) use self::program::Input;
use self::source::Source;
use super::clang::{Bodies, Cursor, File, Unit};
use super::model::{Id, Item, Kind, Place, Reason, Ty};
use crate::Result;

pub(super) fn read(input: &Input) -> Result<Vec<Item>> {
    let program = input.program()?;
    let checked = program.check()?;
    // Only a compiler can tell what a macro is worth, so a second parse has lines that use each.
    let probes = macros::probes(&checked);
    let unit = if probes.is_empty() { checked } else { program.parse(&probes, Bodies::Skip)? };
    Ok(Reader::new(&unit).items())
}

/// The sources of the user's files, by file.
struct Sources<'u>(HashMap<File<'u>, Source<'u>>);

impl<'u> Sources<'u> {
    /// Lists what the user's files hold at their top level, and reads those files.
    fn top_level(unit: &'u Unit) -> (Vec<Cursor<'u>>, Self) {
        let (mut cursors, mut sources) = (unit.root().children(), HashMap::new());
        cursors.retain(|cursor| cursor.kind() != CXCursor_MacroExpansion && !cursor.is_built_in());
        cursors.retain(|cursor| cursor.position().is_some());
        for file in cursors.iter().filter_map(|cursor| Some(cursor.position()?.file)) {
            sources.entry(file).or_insert_with(|| Source::new(unit, file));
        }
        (cursors, Self(sources))
    }

    fn of(&self, cursor: Cursor<'u>) -> Option<&Source<'u>> {
        self.0.get(&cursor.position()?.file)
    }

    fn words(&self, cursor: Cursor<'u>, bytes: Range<usize>) -> Vec<&'u [u8]> {
        self.of(cursor).map_or_else(Vec::new, |source| source.words(bytes).collect())
    }

    fn comments(&self, cursor: Cursor<'u>) -> Vec<String> {
        self.of(cursor).map_or_else(Vec::new, |source| source.comments(cursor.extent()))
    }
}

struct Reader<'u> {
    sources: Sources<'u>,
    macros: Vec<Macro<'u>>,
    /// The declarations that become items. Their ids follow those of the macros.
    declarations: Vec<Cursor<'u>>,
    /// The id for the canonical cursor of each of them.
    ids: HashMap<Cursor<'u>, Id>,
    /// The typedef that gives a struct, a union or an enum its name, and is no item itself.
    typedefs: HashMap<Cursor<'u>, Cursor<'u>>,
    /// The enum of each enumerator.
    owners: HashMap<Cursor<'u>, Cursor<'u>>,
    /// The macros and enumerators, which a formula can name.
    constants: HashMap<Vec<u8>, Id>,
    /// The macros that stand for types.
    type_macros: HashMap<&'u [u8], (Id, Ty)>,
    /// What each typedef and enum that was met so far stands for.
    named_types: HashMap<Cursor<'u>, Result<Ty, Reason>>,
    /// The number of fields in each record, with those of the records inside it.
    field_counts: HashMap<Cursor<'u>, usize>,
}

impl<'u> Reader<'u> {
    fn new(unit: &'u Unit) -> Self {
        let (mut cursors, sources) = Sources::top_level(unit);
        let macros = macros::with_probes(unit, &cursors, &sources);
        cursors.retain(|cursor| cursor.position().is_some_and(|at| at.file != unit.main_file()));
        let constants = macros.iter().zip(0..).map(|(it, id)| (it.name.to_vec(), id)).collect();
        let mut reader = Self {
            sources,
            macros,
            declarations: Vec::new(),
            ids: HashMap::new(),
            typedefs: records::naming_typedefs(&cursors),
            owners: HashMap::new(),
            constants,
            type_macros: HashMap::new(),
            named_types: HashMap::new(),
            field_counts: HashMap::new(),
        };
        let mut seen = reader.typedefs.values().map(|typedef| typedef.canonical()).collect();
        for cursor in cursors {
            reader.declare(cursor, &mut seen);
        }
        reader
    }

    /// Gives ids to a declaration and to those inside it, if they are to be items.
    fn declare(&mut self, cursor: Cursor<'u>, seen: &mut HashSet<Cursor<'u>>) {
        let is_item = match cursor.kind() {
            CXCursor_StructDecl | CXCursor_UnionDecl | CXCursor_EnumDecl => cursor.is_definition(),
            CXCursor_TypedefDecl | CXCursor_EnumConstantDecl => true,
            CXCursor_VarDecl => cursor.definition().is_none_or(|definition| definition == cursor),
            CXCursor_FunctionDecl => kernels::is_kernel(cursor),
            _ => false,
        };
        let name = if is_item { cursor.spelling() } else { return };
        if is_ours(&name) || !seen.insert(cursor.canonical()) {
            return;
        }
        if matches!(cursor.kind(), CXCursor_StructDecl | CXCursor_UnionDecl) {
            cursor.children().into_iter().for_each(|nested| self.declare(nested, seen));
        }
        let id = self.macros.len() + self.declarations.len();
        self.ids.insert(cursor.canonical(), id);
        self.declarations.push(cursor);
        if cursor.kind() == CXCursor_EnumConstantDecl {
            self.constants.insert(name.into_bytes(), id);
        } else if cursor.kind() == CXCursor_EnumDecl {
            for enumerator in cursor.children() {
                self.owners.insert(enumerator, cursor);
                self.declare(enumerator, seen);
            }
        }
    }

    fn items(mut self) -> Vec<Item> {
        let macros = std::mem::take(&mut self.macros);
        let mut items: Vec<_> = (0..).zip(&macros).map(|(id, it)| self.macro_(id, it)).collect();
        for cursor in std::mem::take(&mut self.declarations) {
            items.push(self.declaration(cursor));
        }
        items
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
        let mut item = self.item(cursor, kind);
        if let Some(&typedef) = self.typedefs.get(&cursor) {
            item.name.c = typedef.spelling();
            let docs = self.sources.comments(typedef);
            if docs.len() > item.docs.len() {
                item.docs = docs;
            }
        } else if records::is_untagged(cursor) {
            // Its comment is that of the field or the variable that it is the type of.
            (item.name, item.docs) = Default::default();
        }
        item.note = self.enum_note(cursor, &item.name.c);
        item
    }

    fn item(&self, cursor: Cursor<'u>, kind: Result<Kind, Reason>) -> Item {
        let file = self.sources.of(cursor).map(|source| source.name.clone()).unwrap_or_default();
        Item {
            name: cursor.spelling().into(),
            place: Place { file, line: cursor.position().map_or(0, |at| at.line) },
            docs: self.sources.comments(cursor),
            kind: kind.unwrap_or_else(Kind::LeftOut),
            note: None,
        }
    }

    fn id(&self, declaration: Cursor<'u>) -> Option<Id> {
        self.ids.get(&declaration.canonical()).copied()
    }
}

/// Whether every skc header defines the name, so that importing one must not define it again.
fn is_ours(name: &str) -> bool {
    skc_names::check(name, Role::Global) == Err(Refusal::Ours)
}
