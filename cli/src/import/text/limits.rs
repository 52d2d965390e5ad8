//! Refuses, before clang sees it, the text that would exhaust clang's stack or the memory.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::expansion::Expansions;
use super::macros::Definition;
use super::source::Source;

/// The most tokens that one use of a macro may expand to.
const MAX_EXPANSION: usize = 1 << 20;
/// The most tokens with no `,` or `;` among them. Clang recurses once for each operator.
const MAX_EXPRESSION: usize = 1 << 15;
/// The most macros that may expand one inside the other.
const MAX_NESTING: usize = 1024;

/// Checks some files and all that they include by name, whatever `#if`s are around it.
pub(crate) fn check_limits<'p>(
    files: impl Iterator<Item = &'p PathBuf>,
    folders: &[PathBuf],
) -> Result<(), String> {
    let sources = read_all(files, folders);
    let definitions = sources.iter().flat_map(|source| {
        (0..source.directives.len()).filter_map(|directive| Definition::parse(source, directive))
    });
    let mut expansions = Expansions::new(definitions);
    sources.iter().try_for_each(|source| check(source, &mut expansions))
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

/// What cannot be found or read is passed over, since clang says so if it matters.
fn read_all<'p>(files: impl Iterator<Item = &'p PathBuf>, folders: &[PathBuf]) -> Vec<Source> {
    let find = |name: &Path, beside: &Path| {
        let folders = [beside].into_iter().chain(folders.iter().map(PathBuf::as_path));
        folders.map(|folder| folder.join(name)).find(|path| path.is_file())
    };
    let mut pending = Vec::from_iter(files.filter_map(|file| find(file, Path::new(""))));
    let (mut seen, mut sources) = (HashSet::new(), Vec::new());
    while let Some(path) = pending.pop() {
        if !seen.insert(fs::canonicalize(&path).ok()) {
            continue;
        }
        let source = Source::new(path.display().to_string(), fs::read(&path).unwrap_or_default());
        for (index, directive) in source.directives.iter().enumerate() {
            if source.keyword(index) == "include" {
                let line = String::from_utf8_lossy(&source.bytes[directive.bytes.clone()]);
                let name = line.split(['"', '<', '>']).nth(1).unwrap_or_default();
                pending.extend(find(name.as_ref(), path.parent().unwrap_or(&path)));
            }
        }
        sources.push(source);
    }
    sources
}
