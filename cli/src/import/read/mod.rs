//! The front end: has clang parse the input, and turns what it saw into the model.

mod enums;
mod files;
mod initialisers;
mod items;
mod kernels;
mod macros;
mod precision;
mod probes;
mod program;
mod reader;
mod records;
mod tags;
mod types;
mod values;
mod variables;

pub(super) use self::files::files;
pub(super) use self::program::{Input, PORTED, Program};
use self::reader::Reader;
pub(super) use self::variables::VariableUses;
use super::clang::{Bodies, Unit};
use super::model::{Declaration, Item};
use super::text::Text;
use crate::Result;

/// What a program defines.
pub(super) struct Definitions {
    pub(super) items: Vec<Item>,
    /// All that stands at its top level, whether it is an item or not.
    pub(super) declarations: Vec<Declaration>,
    pub(super) variable_uses: VariableUses,
}

/// `checked` is the program as [`Program::check`] gave it.
pub(super) fn read(program: &Program, checked: Unit, text: &Text<'_>) -> Result<Definitions> {
    let variable_uses = VariableUses::of(&checked);
    let mut macros = probes::macros(text);
    // Only a compiler can tell what a macro is worth, so a second parse has lines that use each.
    let lines = probes::lines(&macros);
    let unit = if lines.is_empty() { checked } else { program.parse(&lines, Bodies::Skip)? };
    let cursors = unit.declarations();
    probes::judge(&mut macros, &unit, &cursors);
    let (items, declarations) = Reader::new(&unit, text, cursors, &macros).read(&macros);
    Ok(Definitions { items, declarations, variable_uses })
}
