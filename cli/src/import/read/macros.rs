//! `#define`s. Lines added to the end of the program use each one as a value and as a type, and
//! the line that clang accepts tells what the macro is.

use std::collections::{HashMap, HashSet};

use clang_sys::*;

use super::{Reader, Sources, is_ours, values};
use crate::import::clang::{Cursor, Position, Unit};
use crate::import::model::{Constant, Id, Item, Kind, Reason};

const VALUE: &str = "__skc_value_";
const TYPE: &str = "__skc_type_";
const DEFINED: &str = "__skc_defined_";

pub(super) struct Macro<'u> {
    pub(super) name: &'u [u8],
    cursor: Cursor<'u>,
    body: Vec<&'u [u8]>,
    takes_arguments: bool,
    /// The declaration that clang accepted: a variable or a typedef.
    probe: Option<Cursor<'u>>,
    /// Whether clang stopped before it had read all probes.
    may_be_unread: bool,
}

/// The last definition of each of the user's macros, without include guards.
fn list<'u>(cursors: &[Cursor<'u>], sources: &Sources<'u>) -> Vec<Macro<'u>> {
    let mut seen = HashSet::new();
    let definitions = cursors.iter().filter(|cursor| cursor.kind() == CXCursor_MacroDefinition);
    let mut macros: Vec<_> = (definitions.rev())
        .filter_map(|&cursor| {
            let (source, extent) = (sources.of(cursor)?, cursor.extent());
            let takes_arguments = source.is_call(extent.start);
            let mut words = source.words(extent);
            let name = words.next().filter(|&name| source.guard != Some(name))?;
            let found = Macro {
                name,
                cursor,
                body: words.collect(),
                takes_arguments,
                probe: None,
                may_be_unread: false,
            };
            (seen.insert(name) && !is_ours(&cursor.spelling())).then_some(found)
        })
        .collect();
    macros.reverse();
    macros
}

/// The lines that try out a program's macros.
pub(super) fn probes(unit: &Unit) -> Vec<u8> {
    let (cursors, sources) = Sources::top_level(unit);
    let macros = list(&cursors, &sources);
    let unfit = unfit(&macros);
    let (mut defined, mut text) = (String::new(), String::new());
    for Macro { name: word, cursor, body, takes_arguments, .. } in &macros {
        let name = cursor.spelling();
        defined += &format!("#ifdef {name}\ntypedef int {DEFINED}{name};\n#endif\n");
        if !takes_arguments && !body.is_empty() && !unfit.contains(word) {
            // With parentheses, `1, 2, 3` would pass for 3.
            text += &format!("__constant __typeof__({name}) {VALUE}{name} = {name};\n");
            if body.iter().all(|word| word[0] == b'_' || word[0].is_ascii_alphabetic()) {
                text += &format!("typedef {name} {TYPE}{name};\n");
            }
        }
    }
    if !text.is_empty() {
        // Otherwise a bare qualifier would pass for `int`.
        text.insert_str(0, "#pragma clang diagnostic error \"-Wimplicit-int\"\n");
    }
    (defined + &text).into_bytes()
}

/// The macros that could derail the parser past their own line, or whose value depends on the line.
fn unfit<'u>(macros: &[Macro<'u>]) -> HashSet<&'u [u8]> {
    let mut pending: Vec<&[u8]> =
        [";", "_Pragma", "__LINE__", "__COUNTER__"].map(str::as_bytes).into();
    let mut users = HashMap::<_, Vec<_>>::new();
    for Macro { name, body, .. } in macros {
        body.iter().for_each(|&word| users.entry(word).or_default().push(*name));
        let mut open = Vec::new();
        let is_nested = body.iter().all(|&word| match word {
            b"(" | b"[" | b"{" => {
                open.push(word[0]);
                true
            }
            b")" => open.pop() == Some(b'('),
            b"]" => open.pop() == Some(b'['),
            b"}" => open.pop() == Some(b'{'),
            _ => true,
        });
        if !is_nested || !open.is_empty() {
            pending.push(name);
        }
    }
    let mut unfit = HashSet::new();
    while let Some(word) = pending.pop() {
        if unfit.insert(word) {
            pending.extend(users.remove(word).unwrap_or_default());
        }
    }
    unfit
}

/// The macros that are still defined at the end of a program that was parsed with its [`probes`].
pub(super) fn with_probes<'u>(
    unit: &'u Unit,
    cursors: &[Cursor<'u>],
    sources: &Sources<'u>,
) -> Vec<Macro<'u>> {
    let main_file = unit.main_file();
    let line = |at: Option<Position<'u>>| at.filter(|at| at.file == main_file).map(|at| at.line);
    let refused: HashSet<_> = unit.errors().filter_map(|error| line(error.position)).collect();
    let has_stopped = unit.errors().any(|error| error.is_fatal);
    let accepted: HashMap<_, _> = (cursors.iter())
        .filter(|cursor| line(cursor.position()).is_some_and(|line| !refused.contains(&line)))
        .map(|&cursor| (cursor.spelling(), cursor))
        .collect();
    let mut macros = list(cursors, sources);
    macros.retain_mut(|it| {
        let find = |prefix| accepted.get(&format!("{prefix}{}", it.cursor.spelling())).copied();
        let is_defined = find(DEFINED).is_some();
        (it.probe, it.may_be_unread) = (find(VALUE).or_else(|| find(TYPE)), has_stopped);
        is_defined
    });
    macros
}

impl<'u> Reader<'u> {
    pub(super) fn macro_(&mut self, id: Id, it: &Macro<'u>) -> Item {
        let kind = match it.probe {
            Some(probe) if probe.kind() == CXCursor_VarDecl => self.value_macro(it, probe),
            Some(probe) => self.alias(probe),
            None if it.takes_arguments => Err("it is a function-like macro".into()),
            None if it.body.is_empty() => Err("it has no value".into()),
            None if it.may_be_unread => {
                Err("it or an earlier macro nests too deeply for clang".into())
            }
            None => Err("it is neither a constant nor a type".into()),
        };
        if let Ok(Kind::Alias(ty)) = &kind {
            self.type_macros.insert(it.name, (id, ty.clone()));
        }
        let mut item = self.item(it.cursor, kind);
        if it.probe.and_then(Cursor::initializer).is_some_and(is_open) {
            item.note = Some(format!(
                "has no parentheses in C, and skc defines it as its value; that can change the \
                 meaning of `x / {}`",
                item.name.c
            ));
        }
        item
    }

    fn value_macro(&mut self, it: &Macro<'u>, probe: Cursor<'u>) -> Result<Kind, Reason> {
        let kind = probe.ty().canonical().kind();
        if matches!(kind, CXType_ConstantArray | CXType_Pointer | CXType_Record) {
            return Err("it is text, a table or a struct, and only numbers can be macros".into());
        }
        Ok(Kind::Constant(Constant {
            formula: self.formula(&it.body),
            is_hexadecimal: values::is_hexadecimal(&it.body),
            ..self.constant(probe)?
        }))
    }
}

/// Whether an operator next to the expression could take a part of it.
fn is_open(expression: Cursor<'_>) -> bool {
    match (expression.kind(), &expression.children()[..]) {
        (CXCursor_BinaryOperator | CXCursor_ConditionalOperator, _) => true,
        (CXCursor_UnexposedExpr, &[converted]) => is_open(converted),
        _ => false,
    }
}
