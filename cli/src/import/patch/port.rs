//! Decides what each file loses, and where it gains the `#include`.

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use skc_names::{Refusal, Role};
use skc_types::__private::Scalar;

use super::editor::Editor;
use super::guards;
use crate::import::model::{Item, Origin, Ty};
use crate::import::settings::{Guard, Settings};
use crate::import::statements::Statement;
use crate::import::text::{Branch, Spot, Text, trailing_comment};

/// A program, and what was decided about it.
pub(crate) struct Port<'t, 's> {
    pub(crate) text: &'t Text<'s>,
    pub(crate) items: &'t [Item],
    pub(crate) statements: &'t [Statement],
    pub(crate) settings: &'t Settings<'s>,
    /// The name by which the C includes the generated header.
    pub(crate) header: &'t str,
}

/// A file that changes.
struct Change<'s> {
    editor: Editor<'s>,
    /// The spots that its `#include` must precede, such as those where it loses a definition.
    losses: Vec<Spot>,
    /// The lines that follow its `#include`.
    checks: Vec<String>,
}

type Changes<'s> = BTreeMap<usize, Change<'s>>;

impl<'s> Port<'_, 's> {
    /// The edits to each file that has any.
    pub(super) fn editors(&self) -> Vec<(usize, Editor<'s>)> {
        let mut changes = Changes::new();
        let guarded = self.add_guards(&mut changes);
        for item in self.items.iter().filter(|item| item.is_kept()) {
            if let Origin::Define(directive) = item.origin {
                let change = self.change(&mut changes, item.spot.file);
                change.editor.remove(change.editor.source.directives[directive].bytes.clone());
                change.losses.push(item.spot);
            }
        }
        for statement in self.statements {
            for tokens in statement.removal(self.items) {
                let change = self.change(&mut changes, statement.file);
                change.losses.push(statement.spot(self.text, tokens.start));
                self.remove(&mut change.editor, statement.file, tokens, &guarded);
            }
        }
        let needs_header = changes.values().any(|change| !change.losses.is_empty());
        if let Some(spot) = self.first_redefined_keyword().filter(|_| needs_header) {
            self.change(&mut changes, spot.file).losses.push(spot);
        }
        let include = self.include_lines();
        let finish = |(file, mut change): (usize, Change<'s>)| {
            if !change.losses.is_empty() {
                let lines = include.iter().cloned().chain(change.checks);
                match self.directive_before_include(&change.losses) {
                    Some(directive) => change.editor.add_after(directive, lines),
                    None => change.editor.add_before(0, lines),
                }
            }
            (file, change.editor)
        };
        changes.into_iter().map(finish).collect()
    }

    fn change<'c>(&self, changes: &'c mut Changes<'s>, file: usize) -> &'c mut Change<'s> {
        let editor = || Editor::new(self.text.source(file));
        changes.entry(file).or_insert_with(|| Change {
            editor: editor(),
            losses: Vec::new(),
            checks: Vec::new(),
        })
    }

    /// Returns the conditionals that have a guard.
    fn add_guards(&self, changes: &mut Changes<'s>) -> HashSet<usize> {
        let mut guarded = HashSet::new();
        for cause in self.settings.guarded(self.items) {
            let check = match cause.guard {
                Ok(Guard::Branch(index)) => {
                    let conditional = &self.text.outline.conditionals[index];
                    let editor = &mut self.change(changes, conditional.file).editor;
                    guards::guard_branches(editor, conditional, self.header, &cause.settings);
                    guarded.insert(index);
                    continue;
                }
                Ok(Guard::Integer(option)) => guards::integer_check(option, self.header),
                Ok(Guard::Type(option)) => guards::type_check(option, self.header),
                Err(_) => continue,
            };
            let dependents = cause.dependents.iter().map(|&id| &self.items[id]);
            let moved = dependents.filter(|item| item.is_kept() && !item.is_kernel());
            for file in HashSet::<usize>::from_iter(moved.map(|item| item.spot.file)) {
                self.change(changes, file).checks.extend(check.clone());
            }
        }
        guarded
    }

    /// Directives among the tokens stay, unless they are all conditionals that nothing needs.
    fn remove(
        &self,
        editor: &mut Editor<'_>,
        file: usize,
        tokens: Range<usize>,
        guarded: &HashSet<usize>,
    ) {
        let source = self.text.source(file);
        let bytes = source.bytes_of(tokens);
        let directives = source.directives_in(bytes.clone());
        let is_needed = |directive: usize| {
            let keyword = source.keyword(directive);
            let is_conditional =
                keyword.starts_with("if") || keyword.starts_with("el") || keyword == "endif";
            !is_conditional
                || self
                    .text
                    .outline
                    .opened_by(file, directive)
                    .is_some_and(|it| guarded.contains(&it))
        };
        let mut start = bytes.start;
        if directives.clone().any(is_needed) {
            for directive in &source.directives[directives] {
                editor.remove(start..directive.bytes.start);
                start = directive.bytes.end;
            }
        }
        editor.remove(start..bytes.end);
        // A comment behind the `;` is part of the definition's line, and is its doc comment now.
        if source.bytes[bytes.end - 1] == b';'
            && let Some(comment) = trailing_comment(source, bytes.end)
        {
            editor.remove(comment);
        }
    }

    /// A macro such as `#define bool int` would rewrite the header, which must therefore precede it.
    fn first_redefined_keyword(&self) -> Option<Spot> {
        let usage = &self.text.usage;
        let keywords = usage.macros().filter(|name| {
            !name.starts_with("__") && skc_names::check(name, Role::Member) == Err(Refusal::Keyword)
        });
        let first =
            keywords.flat_map(|name| usage.compiled_lines(name)).min_by_key(|line| line.rank)?;
        let is_at_top_level = !usage.is_inside_braces(first.file, first.directive);
        is_at_top_level.then(|| self.text.outline.spot(first.file, first.directive))
    }

    fn include_lines(&self) -> Vec<String> {
        let mut types = self.items.iter().filter(|it| !it.is_kernel()).flat_map(Item::types);
        let mut lines = Vec::new();
        // Without fp16, the header would otherwise turn a `half` into a struct.
        if types.any(|(_, ty)| *ty.innermost() == Ty::Scalar(Scalar::Half)) {
            lines.extend(
                ["#ifndef SKC_HALF_BARE", "#define SKC_HALF_BARE", "#endif"].map(String::from),
            );
        }
        lines.push(format!("#include \"{}\"", self.header));
        lines
    }

    /// The header goes at the top of the innermost branch that holds all of a file's losses. That is
    /// within its include guard, and out of the sight of a host that takes another branch.
    fn directive_before_include(&self, losses: &[Spot]) -> Option<usize> {
        let (outline, file) = (&self.text.outline, losses[0].file);
        let opening =
            |branch: Branch| outline.conditionals[branch.conditional].directives[branch.index];
        let [first, last] = [losses.iter().min()?, losses.iter().max()?];
        let branch = outline.branches_around(*first).find(|&branch| {
            outline.branches_around(*last).any(|other| other == branch)
                && !self.text.usage.is_inside_braces(file, opening(branch))
        });
        // An include guard's `#define` and a `#pragma once` stay first.
        let source = self.text.source(file);
        let (mut before, mut next) = (branch.map(opening), branch.map_or(0, |it| opening(it) + 1));
        let guard = branch.and_then(|branch| outline.conditionals[branch.conditional].guard);
        while let Some(directive) = source.directives.get(next)
            && directive.tokens.start == before.map_or(0, |it| source.directives[it].tokens.end)
            && match (source.keyword(next), source.operands(next).first()) {
                ("pragma", Some(&"once")) => true,
                ("define", Some(&name)) => Some(name) == guard,
                _ => false,
            }
        {
            (before, next) = (Some(next), next + 1);
        }
        before
    }
}
