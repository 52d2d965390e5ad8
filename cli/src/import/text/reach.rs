//! Finds the files that a program may include, without running the preprocessor.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::{Path, PathBuf};

use super::macros::Definition;
use super::program::BuildOption;
use super::source::Source;

/// The options as `#define`s, some files, and all that those may include under any `#if`.
///
/// What cannot be found or read is passed over, since clang says so if it matters.
pub(super) fn read_all<'p>(
    files: impl Iterator<Item = &'p PathBuf>,
    folders: &[PathBuf],
    options: &[BuildOption],
) -> Vec<Source> {
    let define = |BuildOption { argument, value, .. }: &BuildOption| {
        format!("#define {} {value}\n", argument.split('=').next().unwrap_or_default())
    };
    let defines = String::from_iter(options.iter().map(define));
    let mut sources = vec![Source::new("the options".into(), defines.into())];

    let mut pending = Vec::from_iter(files.filter_map(|file| find(file, Path::new(""), folders)));
    let mut seen = HashSet::new();
    loop {
        pending.retain(|path| seen.insert(fs::canonicalize(path).ok()));
        if pending.is_empty() {
            return sources;
        }
        let read = |path: PathBuf| {
            Source::new(path.display().to_string(), fs::read(path).unwrap_or_default())
        };
        sources.extend(pending.into_iter().map(read));
        // A new file can define the macro that an earlier one includes.
        pending = included(&sources, folders);
    }
}

fn included(sources: &[Source], folders: &[PathBuf]) -> Vec<PathBuf> {
    let mut macros = HashMap::<_, Vec<_>>::new();
    for definition in sources.iter().flat_map(Definition::all_in) {
        macros.entry(definition.name).or_default().push(definition.body);
    }
    let mut paths = Vec::new();
    for source in sources {
        let beside = Path::new(&source.name).parent().unwrap_or(Path::new(""));
        for (index, directive) in source.directives.iter().enumerate() {
            if source.keyword(index) != "include" {
                continue;
            }
            let line = String::from_utf8_lossy(&source.bytes[directive.bytes.clone()]);
            let names = match line.split(['"', '<', '>']).nth(1) {
                Some(name) => vec![name.into()],
                None => computed_names(source.operands(index), &macros),
            };
            paths.extend(names.iter().filter_map(|name| find(name.as_ref(), beside, folders)));
        }
    }
    paths
}

/// Each path that is spelled in an `#include` of macros, or in any macro that it leads to. A path's
/// first folder may be a macro too, as in `#include QUOTE(FOLDER/types.h)`.
fn computed_names<'s>(
    operands: Vec<&'s str>,
    macros: &HashMap<&'s str, Vec<Vec<&'s str>>>,
) -> Vec<String> {
    let (mut texts, mut seen, mut names) = (vec![operands], HashSet::new(), Vec::new());
    while let Some(words) = texts.pop() {
        for path in words.concat().split(['"', '<', '>', '(', ')', ',']) {
            names.push(path.to_owned());
            if let Some((folder, rest)) = path.split_once('/') {
                let bodies = macros.get(folder).into_iter().flatten();
                names.extend(bodies.map(|body| format!("{}/{rest}", body.concat())));
            }
        }
        let new_words = words.into_iter().filter(|&word| seen.insert(word));
        texts.extend(new_words.filter_map(|word| macros.get(word)).flatten().cloned());
    }
    names
}

fn find(name: &Path, beside: &Path, folders: &[PathBuf]) -> Option<PathBuf> {
    let folders = [beside].into_iter().chain(folders.iter().map(PathBuf::as_path));
    folders.map(|folder| folder.join(name)).find(|path| path.is_file())
}
