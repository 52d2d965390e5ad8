//! The front end: has clang parse the input, and turns what it saw into the model.

mod enums;
mod files;
mod initialisers;
mod items;
mod kernels;
mod macros;
mod probes;
mod program;
mod reader;
mod records;
mod tags;
mod types;
mod values;

use std::collections::HashSet;

use clang_sys::*;

pub(super) use self::files::files;
pub(super) use self::program::{Input, Program};
use self::reader::Reader;
use super::clang::{Bodies, Cursor, Unit};
use super::model::{Declaration, Item};
use super::text::Text;
use crate::Result;

/// What a program defines.
pub(super) struct Definitions {
    pub(super) items: Vec<Item>,
    /// All that stands at its top level, whether it is an item or not.
    pub(super) declarations: Vec<Declaration>,
    /// The names of its fields, its parameters and its local variables.
    pub(super) inner_names: HashSet<String>,
}

/// `checked` is the program as [`Program::check`] gave it.
pub(super) fn read(program: &Program, checked: Unit, text: &Text<'_>) -> Result<Definitions> {
    let inner_names = inner_names(&checked);
    let mut macros = probes::macros(text);
    // Only a compiler can tell what a macro is worth, so a second parse has lines that use each.
    let lines = probes::lines(&macros);
    let unit = if lines.is_empty() { checked } else { program.parse(&lines, Bodies::Skip)? };
    let cursors = unit.declarations();
    probes::judge(&mut macros, &unit, &cursors);
    let (items, declarations) = Reader::new(&unit, text, cursors, &macros).read(&macros);
    Ok(Definitions { items, declarations, inner_names })
}

/// They matter only if a variable is to become a macro, so a program without variables has none.
fn inner_names(unit: &Unit) -> HashSet<String> {
    let cursors = unit.declarations();
    if !cursors.iter().any(|cursor| cursor.kind() == CXCursor_VarDecl) {
        return HashSet::new();
    }
    let kinds = [
        CXCursor_VarDecl,
        CXCursor_ParmDecl,
        CXCursor_FieldDecl,
        CXCursor_TypedefDecl,
        CXCursor_EnumConstantDecl,
        CXCursor_LabelStmt,
    ];
    let parents = cursors.into_iter().filter(|cursor| cursor.kind() != CXCursor_VarDecl);
    parents.flat_map(|parent| parent.descendants(&kinds)).map(Cursor::spelling).collect()
}
