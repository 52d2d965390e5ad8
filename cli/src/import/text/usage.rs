//! Where and how a program uses each name.
//!
//! A header defines a name earlier than the C did, and in other words. These are the uses that
//! could tell the difference.

use std::collections::{HashMap, HashSet};

use skc_names::{Refusal, Role};

use super::macros::{Definition, is_word};
use super::neighbours::{is_addressed, is_declared, is_modified};
use super::outline::{Outline, Spot};
use super::source::Source;

/// A `#define` or an `#undef`.
pub(crate) struct MacroLine<'s> {
    pub(crate) file: usize,
    pub(crate) directive: usize,
    /// How many tokens the compiler read before it.
    pub(crate) rank: usize,
    pub(crate) is_compiled: bool,
    pub(crate) definition: Option<Definition<'s>>,
}

#[derive(Default)]
pub(crate) struct Usage<'s> {
    /// The lines of each macro, in order.
    lines: HashMap<&'s str, Vec<MacroLine<'s>>>,
    /// How many tokens the compiler read before each name's first use, which may be through a macro.
    pub(crate) first_use: HashMap<&'s str, usize>,
    /// For each directive of each file, its rank and whether it stands inside braces.
    directives: HashMap<(usize, usize), (usize, bool)>,
    /// The names that some `#if` or `#ifdef` mentions.
    pub(crate) tested: HashSet<&'s str>,
    /// The names whose value some `#if` computes with.
    pub(crate) computed: HashSet<&'s str>,
    /// The names whose expansion may be pasted or made a string.
    pub(crate) spelled: HashSet<&'s str>,
    /// The names whose expansion may stand beside a word such as `unsigned`.
    pub(crate) modified: HashSet<&'s str>,
    /// The names that follow `.`, `->` or the address operator.
    pub(crate) not_values: HashSet<&'s str>,
    /// How often each name seems to be declared, in any branch.
    pub(crate) declarations: HashMap<&'s str, usize>,
    /// The names that follow `struct`, `union` or `enum`.
    pub(crate) tags: HashSet<&'s str>,
}

/// How far the reading of the program has come.
#[derive(Default)]
struct Progress {
    rank: usize,
    open_braces: isize,
    next_file: usize,
}

impl<'s> Usage<'s> {
    pub(crate) fn new(outline: &Outline<'s>) -> Self {
        let (mut usage, mut progress) = (Self::default(), Progress::default());
        while progress.next_file < outline.files.len() {
            usage.read_next_file(outline, &mut progress);
        }
        // These expand their arguments, and then hand them to a `#` or a `##`.
        let forwarders = usage.users_of(|it| it.body.iter().any(|word| word.starts_with('#')));
        for file in outline.files {
            usage.note_neighbours(&file.source, &forwarders);
        }
        usage.follow_macros();
        usage
    }

    pub(crate) fn lines(&self, name: &str) -> &[MacroLine<'s>] {
        self.lines.get(name).map_or(&[], Vec::as_slice)
    }

    pub(crate) fn compiled_lines(&self, name: &str) -> impl Iterator<Item = &MacroLine<'s>> {
        self.lines(name).iter().filter(|line| line.is_compiled)
    }

    pub(super) fn definitions(&self) -> impl Iterator<Item = &Definition<'s>> {
        self.lines.values().flatten().filter_map(|line| line.definition.as_ref())
    }

    /// The names that some line defines or undefines, in no order.
    pub(crate) fn macros(&self) -> impl Iterator<Item = &'s str> {
        self.lines.keys().copied()
    }

    pub(crate) fn rank(&self, file: usize, directive: usize) -> usize {
        self.directives[&(file, directive)].0
    }

    pub(crate) fn is_inside_braces(&self, file: usize, directive: usize) -> bool {
        self.directives[&(file, directive)].1
    }

    fn read_next_file(&mut self, outline: &Outline<'s>, progress: &mut Progress) {
        let (file, source) = (progress.next_file, outline.source(progress.next_file));
        progress.next_file += 1;
        let mut token = 0;
        for index in 0..=source.directives.len() {
            let directive = source.directives.get(index);
            let end = directive.map_or(source.tokens.len(), |it| it.tokens.start);
            let offset = directive.map_or(source.bytes.len(), |it| it.bytes.start);
            let is_compiled = outline.is_compiled(Spot { file, offset });
            for word in (token..end).map(|at| source.word(at)) {
                progress.rank += 1;
                match word {
                    "{" if is_compiled => progress.open_braces += 1,
                    "}" if is_compiled => progress.open_braces -= 1,
                    _ if is_word(word) => _ = self.first_use.entry(word).or_insert(progress.rank),
                    _ => {}
                }
            }
            let Some(directive) = directive else { break };
            token = directive.tokens.end;
            progress.rank += 1;
            self.directives.insert((file, index), (progress.rank, progress.open_braces > 0));
            let definition = Definition::parse(source, index);
            let line =
                MacroLine { file, directive: index, rank: progress.rank, is_compiled, definition };
            self.read_directive(source, line);

            let next = outline.files.get(progress.next_file).and_then(|next| next.included_at);
            if next.is_some_and(|at| at.file == file && directive.bytes.contains(&at.offset)) {
                self.read_next_file(outline, progress);
            }
        }
    }

    fn read_directive(&mut self, source: &'s Source, line: MacroLine<'s>) {
        match (source.keyword(line.directive), source.operands(line.directive).first()) {
            ("define" | "undef", Some(&name)) => self.lines.entry(name).or_default().push(line),
            _ => {
                for (name, is_computed) in tested_names(source, line.directive) {
                    self.first_use.entry(name).or_insert(line.rank);
                    self.tested.insert(name);
                    if is_computed {
                        self.computed.insert(name);
                    }
                }
            }
        }
    }

    /// The macros that use, at any depth, one whose definition is of some kind.
    pub(super) fn users_of(&self, is_of_kind: fn(&Definition<'s>) -> bool) -> HashSet<&'s str> {
        let mut users = HashMap::<_, Vec<_>>::new();
        let mut pending = Vec::new();
        for definition in self.definitions() {
            definition
                .free_names()
                .for_each(|it| users.entry(it).or_default().push(definition.name));
            if is_of_kind(definition) {
                pending.push(definition.name);
            }
        }
        let mut found = HashSet::new();
        while let Some(name) = pending.pop() {
            let users = users.remove(name).unwrap_or_default();
            found.extend(&users);
            pending.extend(users);
        }
        found
    }

    fn note_neighbours(&mut self, source: &'s Source, forwarders: &HashSet<&str>) {
        // The parentheses that are open within a call of a forwarder.
        let mut open = 0;
        for token in 0..source.tokens.len() {
            let before = source.word(token.wrapping_sub(1));
            match source.word(token) {
                "(" if open > 0 || forwarders.contains(before) => open += 1,
                ")" if open > 0 => open -= 1,
                name if is_word(name) => {
                    if open > 0 {
                        self.spelled.insert(name);
                    }
                    if is_declared(source, token) {
                        *self.declarations.entry(name).or_default() += 1;
                    }
                    if is_modified(source, token) {
                        self.modified.insert(name);
                    }
                    if is_addressed(source, token) || matches!(before, "." | "->") {
                        self.not_values.insert(name);
                    }
                    if matches!(before, "struct" | "union" | "enum") {
                        self.tags.insert(name);
                    }
                }
                _ => {}
            }
        }
    }

    /// What holds of a macro's use holds of the names in its body.
    fn follow_macros(&mut self) {
        let mut uses =
            Vec::from_iter(self.macros().filter_map(|it| Some((*self.first_use.get(it)?, it))));
        uses.sort_unstable();
        let mut seen = HashSet::new();
        for (rank, name) in uses {
            for name in self.reach(vec![name], &mut seen) {
                self.first_use
                    .entry(name)
                    .and_modify(|first| *first = rank.min(*first))
                    .or_insert(rank);
            }
        }
        let close = |names: &HashSet<&'s str>| {
            HashSet::from_iter(self.reach(names.iter().copied().collect(), &mut HashSet::new()))
        };
        [self.computed, self.spelled, self.modified] =
            [&self.computed, &self.spelled, &self.modified].map(close);
    }

    /// Some names and those that they expand to, without the ones that were `seen` before.
    fn reach(&self, mut pending: Vec<&'s str>, seen: &mut HashSet<&'s str>) -> Vec<&'s str> {
        let mut reached = Vec::new();
        while let Some(name) = pending.pop() {
            if seen.insert(name) {
                reached.push(name);
                let definitions = self.lines(name).iter().filter_map(|it| it.definition.as_ref());
                pending.extend(definitions.flat_map(Definition::free_names));
            }
        }
        reached
    }
}

/// The names in a condition, each with whether its value counts, or only that it is defined.
/// The conditions of skc's own headers have none, since they change no definition.
pub(crate) fn tested_names(source: &Source, directive: usize) -> Vec<(&str, bool)> {
    let is_expression = match source.keyword(directive) {
        "if" | "elif" => true,
        "ifdef" | "ifndef" | "elifdef" | "elifndef" => false,
        _ => return Vec::new(),
    };
    let (mut names, mut is_computed) = (Vec::new(), is_expression);
    for word in source.operands(directive).into_iter().filter(|word| is_word(word)) {
        if is_ours(word) {
            return Vec::new();
        }
        if word != "defined" {
            names.push((word, is_computed));
        }
        is_computed = is_expression && word != "defined";
    }
    names
}

/// Whether every skc header defines the name, so that importing one must not define it again.
pub(crate) fn is_ours(name: &str) -> bool {
    name.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("skc_"))
        && skc_names::check(name, Role::Global) == Err(Refusal::Ours)
}
