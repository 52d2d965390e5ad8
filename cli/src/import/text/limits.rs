//! Refuses, before clang sees it, the text that would exhaust clang's stack or the memory.

use std::collections::HashMap;
use std::path::PathBuf;

use super::expansion::Expansions;
use super::macros::Definition;
use super::program::BuildOption;
use super::reach::read_all;
use super::source::Source;

/// The most tokens that one use of a macro may expand to.
const MAX_EXPANSION: usize = 1 << 20;
/// The most tokens with no `,` or `;` among them. Clang recurses once for each operator.
const MAX_EXPRESSION: usize = 1 << 15;
/// The most macros that may expand one inside the other, and the longest chain of typedefs.
const MAX_NESTING: usize = 1024;

/// Checks some files and all that they include, whatever `#if`s are around it.
pub(crate) fn check_limits<'p>(
    files: impl Iterator<Item = &'p PathBuf>,
    folders: &[PathBuf],
    options: &[BuildOption],
) -> Result<(), String> {
    let sources = read_all(files, folders, options);
    let mut expansions = Expansions::new(sources.iter().flat_map(Definition::all_in));
    sources.iter().try_for_each(|source| check(source, &mut expansions))?;
    sources.iter().try_for_each(check_typedefs)
}

fn check<'s>(source: &'s Source, expansions: &mut Expansions<'s>) -> Result<(), String> {
    let is_expanded = |&token: &usize| {
        source.directive_of(token).is_none_or(|it| matches!(source.keyword(it), "if" | "elif"))
    };
    let tokens = Vec::from_iter((0..source.tokens.len()).filter(is_expanded));
    let words = Vec::from_iter(tokens.iter().map(|&token| source.word(token)));
    let (mut rest, mut expression) = (&words[..], 0_usize);
    while let Some(&word) = rest.first() {
        let offset = source.tokens[tokens[words.len() - rest.len()]].start;
        let expansion = expansions.of_next(&mut rest, &[]);
        let ends_expression = expansion.is_list || word == "#" || word.starts_with('"');
        expression = if ends_expression { 0 } else { expression.saturating_add(expansion.tokens) };
        let excess = if expansion.tokens > MAX_EXPANSION {
            format!("`{word}` expands to more than {MAX_EXPANSION} tokens")
        } else if expansion.depth > MAX_NESTING {
            format!("`{word}` nests more than {MAX_NESTING} macros")
        } else if expression > MAX_EXPRESSION {
            format!("`{word}` takes an expression past {MAX_EXPRESSION} tokens")
        } else {
            continue;
        };
        let place = source.place(offset);
        return Err(format!("{place}: {excess}, which is the limit; make it smaller"));
    }
    Ok(())
}

/// libclang walks the whole chain behind a typedef each time that it is asked about one.
fn check_typedefs(source: &Source) -> Result<(), String> {
    let mut depths = HashMap::new();
    for token in (0..source.tokens.len()).filter(|&token| source.word(token) == "typedef") {
        let (ty, name) = (source.word(token + 1), source.word(token + 2));
        let depth = depths.get(ty).map_or(1, |depth| depth + 1);
        if depth > MAX_NESTING {
            let place = source.place(source.tokens[token].start);
            return Err(format!(
                "{place}: `{name}` ends a chain of more than {MAX_NESTING} typedefs, which is the limit; make it shorter"
            ));
        }
        if source.word(token + 3) == ";" {
            depths.insert(name, depth);
        }
    }
    Ok(())
}
