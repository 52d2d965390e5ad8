//! Finds out what each macro is. Two lines, called probes, are added to the end of the program. One
//! uses the macro as a value and one as a type, and the one that clang accepts gives the answer.

use std::collections::{HashMap, HashSet};

use crate::import::clang::{Cursor, Position, Unit};
use crate::import::model::Reason;
use crate::import::text::{Definition, Expansions, MacroLine, Text, is_ours, is_word};

const VALUE: &str = "__skc_value_";
const TYPE: &str = "__skc_type_";

/// The largest expansion that is tried out, and the most macros that may nest in it.
const MAX_TOKENS: usize = 4096;
const MAX_NESTING: usize = 64;

const NEITHER: &str = "it is neither a constant nor a type";

pub(super) struct Macro<'u> {
    pub(super) line: &'u MacroLine<'u>,
    pub(super) definition: &'u Definition<'u>,
    /// The declaration that clang accepted, a variable or a typedef, once [`judge`] has found it.
    pub(super) probe: Result<Option<Cursor<'u>>, Reason>,
}

/// The user's macros that are still defined at the end, without include guards.
pub(super) fn macros<'u>(text: &'u Text<'u>) -> Vec<Macro<'u>> {
    let guards = text.outline.include_guards();
    let names = text.usage.macros().filter(|name| !guards.contains(name));
    let mut lines = Vec::from_iter(names.filter_map(|name| text.usage.compiled_lines(name).last()));
    lines.sort_by_key(|line| line.rank);
    let definitions = Vec::from_iter(lines.iter().filter_map(|line| line.definition.as_ref()));
    let unfit = unfit(&definitions);
    let mut expansions = Expansions::new(definitions.into_iter().cloned());

    let mut refusal = |Definition { name, parameters, body }: &Definition<'u>| {
        if parameters.is_some() {
            return Err("it is a function-like macro".into());
        }
        let expansion = expansions.of(name).unwrap_or_default();
        match expansion.tokens {
            _ if body.is_empty() => Err("it has no value".into()),
            _ if unfit.contains(name) => Err(NEITHER.into()),
            tokens if tokens > MAX_TOKENS => {
                Err(format!("it expands to more than {MAX_TOKENS} tokens"))
            }
            _ if expansion.depth > MAX_NESTING => {
                Err(format!("it nests more than {MAX_NESTING} macros"))
            }
            _ => Ok(None),
        }
    };
    let macros = lines.into_iter().filter_map(|line| {
        let definition = line.definition.as_ref().filter(|it| !is_ours(it.name))?;
        Some(Macro { line, definition, probe: refusal(definition) })
    });
    macros.collect()
}

/// The lines that try out a program's macros.
pub(super) fn lines(macros: &[Macro<'_>]) -> Vec<u8> {
    let mut text = String::new();
    for Definition { name, body, .. } in
        macros.iter().filter(|it| it.probe.is_ok()).map(|it| it.definition)
    {
        // With parentheses, `1, 2, 3` would pass for 3.
        text += &format!("__constant __typeof__({name}) {VALUE}{name} = {name};\n");
        if body.iter().all(|word| is_word(word)) {
            text += &format!("typedef {name} {TYPE}{name};\n");
        }
    }
    if !text.is_empty() {
        // Otherwise a bare qualifier would pass for `int`.
        text.insert_str(0, "#pragma clang diagnostic error \"-Wimplicit-int\"\n");
    }
    text.into_bytes()
}

/// The macros that could derail the parser past their own line, or whose value depends on the line.
fn unfit<'u>(definitions: &[&Definition<'u>]) -> HashSet<&'u str> {
    let mut pending = vec![";", "_Pragma", "__LINE__", "__COUNTER__"];
    let mut users = HashMap::<_, Vec<_>>::new();
    for Definition { name, body, .. } in definitions {
        body.iter().for_each(|&word| users.entry(word).or_default().push(*name));
        let mut open = Vec::new();
        let is_nested = body.iter().all(|&word| match word {
            "(" | "[" | "{" => {
                open.push(word);
                true
            }
            ")" => open.pop() == Some("("),
            "]" => open.pop() == Some("["),
            "}" => open.pop() == Some("{"),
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

/// Finds each macro's probe in a program that was parsed with the [`lines`].
pub(super) fn judge<'u>(macros: &mut [Macro<'u>], unit: &'u Unit, cursors: &[Cursor<'u>]) {
    let main_file = unit.main_file();
    let line = |at: Option<Position<'u>>| at.filter(|at| at.file == main_file).map(|at| at.line);
    let refused: HashSet<_> = unit.errors().filter_map(|error| line(error.position)).collect();
    let has_stopped = unit.errors().any(|error| error.is_fatal);
    let refusal =
        if has_stopped { "it or an earlier macro nests too deeply for clang" } else { NEITHER };
    let accepted: HashMap<_, _> = (cursors.iter())
        .filter(|cursor| line(cursor.position()).is_some_and(|line| !refused.contains(&line)))
        .map(|&cursor| (cursor.spelling(), cursor))
        .collect();
    for it in macros.iter_mut().filter(|it| it.probe.is_ok()) {
        let find = |prefix| accepted.get(&format!("{prefix}{}", it.definition.name)).copied();
        it.probe = find(VALUE).or_else(|| find(TYPE)).map(Some).ok_or_else(|| refusal.into());
    }
}
