//! The text that must go from the C when a declaration moves.
//!
//! One statement can declare several things, as `typedef struct { .. } A, *B;` does. They move
//! together or not at all, unless the type's body can be cut out of the rest. That leaves
//! `typedef A *B;` here, and `typedef struct Tag A, *B;` of a type with a tag.

use std::ops::Range;

use super::model::{Declaration, Declared, Id, Item, Reason};
use super::text::{Spot, Text, is_word};

/// A declaration at the top level, through its `;`.
pub(super) struct Statement {
    pub(super) file: usize,
    pub(super) tokens: Range<usize>,
    /// The items that it declares, each with the token at which it starts.
    items: Vec<(Id, usize)>,
    /// Why it cannot go as a whole, even if all its items move.
    obstacle: Option<&'static str>,
    /// Present if the rest makes sense without it.
    body: Option<Body>,
}

/// The definition of a statement's outermost type.
struct Body {
    id: Id,
    /// From its `{` if it has a tag, and otherwise from its keyword.
    tokens: Range<usize>,
    /// For a type with no tag, the comma after its name.
    comma: Option<usize>,
}

/// Groups declarations that overlap, and finds the ends of each group that has an item.
pub(super) fn statements(text: &Text<'_>, mut declarations: Vec<Declaration>) -> Vec<Statement> {
    declarations.sort_by_key(|it| (it.file, it.bytes.start, usize::MAX - it.bytes.end));
    let mut groups = Vec::<(Range<usize>, Vec<Declaration>)>::new();
    for declaration in declarations {
        let source = text.source(declaration.file);
        let tokens =
            source.token_at(declaration.bytes.start)..source.token_at(declaration.bytes.end);
        match groups.last_mut() {
            Some((all, group)) if group[0].file == declaration.file && tokens.start < all.end => {
                all.end = all.end.max(tokens.end);
                group.push(declaration);
            }
            _ => groups.push((tokens, vec![declaration])),
        }
    }
    let statements = groups.iter().enumerate().filter_map(|(index, (tokens, group))| {
        let neighbour = |index: usize| groups.get(index).filter(|it| it.1[0].file == group[0].file);
        let earliest = neighbour(index.wrapping_sub(1)).map_or(0, |before| before.0.start + 1);
        let limit = neighbour(index + 1).map_or(usize::MAX, |after| after.0.start);
        let has_item = group.iter().any(|it| it.what.id().is_some());
        has_item.then(|| Statement::new(text, group, tokens.clone(), earliest..limit))
    });
    statements.collect()
}

impl Statement {
    /// `room` holds the tokens between the neighbouring declarations.
    fn new(
        text: &Text<'_>,
        group: &[Declaration],
        tokens: Range<usize>,
        room: Range<usize>,
    ) -> Self {
        let (file, source) = (group[0].file, text.source(group[0].file));
        let items =
            group.iter().filter_map(|it| Some((it.what.id()?, source.token_at(it.bytes.start))));
        let mut statement =
            Self { file, tokens, items: items.collect(), obstacle: None, body: None };
        let ends = statement.start(text, room.start).zip(statement.end(text, room.end));
        match ends.filter(|_| group.iter().all(|it| it.is_in_one_file)) {
            Some((start, end)) => statement.tokens = start..end,
            None => statement.obstacle = Some("a macro or another file holds one end of its text"),
        }
        if statement.obstacle.is_none() && !statement.is_in_one_piece(text) {
            statement.obstacle = Some("an `#if` or an `#include` cuts through its text");
        }
        if statement.obstacle.is_none() {
            statement.body =
                statement.tagged_body(text, group).or_else(|| statement.named_body(text, group));
            let is_shared = group.iter().any(|it| it.what == Declared::Other);
            statement.obstacle =
                is_shared.then_some("it is declared together with something that stays in C");
        }
        statement
    }

    /// Clang's extent leaves out what expands to nothing, so this takes the rest of the first line.
    fn start(&self, text: &Text<'_>, earliest: usize) -> Option<usize> {
        let (source, mut start) = (text.source(self.file), self.tokens.start);
        while start > 0
            && !matches!(source.word(start - 1), ";" | "}")
            && source.directive_of(start - 1).is_none()
        {
            start -= 1;
            let breaks = source.breaks(source.tokens[start].end..source.tokens[start + 1].start);
            if start < earliest || breaks > 0 {
                return None;
            }
        }
        Some(start)
    }

    fn end(&self, text: &Text<'_>, limit: usize) -> Option<usize> {
        let source = text.source(self.file);
        let mut open = 0;
        for token in self.tokens.start..limit.min(source.tokens.len()) {
            let is_code = || {
                source.directive_of(token).is_none()
                    && text.outline.is_compiled(self.spot(text, token))
            };
            match source.word(token) {
                "{" | "(" if is_code() => open += 1,
                "}" | ")" if is_code() => open -= 1,
                ";" if open == 0 && token + 1 >= self.tokens.end && is_code() => {
                    return Some(token + 1);
                }
                _ => {}
            }
        }
        None
    }

    fn is_in_one_piece(&self, text: &Text<'_>) -> bool {
        let branch = |token| text.outline.branch_at(self.spot(text, token));
        let source = text.source(self.file);
        let mut directives = source.directives_in(source.bytes_of(self.tokens.clone()));
        branch(self.tokens.start) == branch(self.tokens.end - 1)
            && directives.all(|directive| source.keyword(directive) != "include")
    }

    fn tagged_body(&self, text: &Text<'_>, group: &[Declaration]) -> Option<Body> {
        let source = text.source(self.file);
        let tagged = group.iter().find(|it| matches!(it.what, Declared::Tagged(_)))?;
        let (start, end) = (source.token_at(tagged.bytes.start), source.token_at(tagged.bytes.end));
        let is_plain = matches!(source.word(start), "struct" | "union" | "enum")
            && (source.word(start + 2), source.word(end - 1)) == ("{", "}");
        // An attribute behind the body would come to mean the declarator.
        let next = source.word(end);
        let has_attribute = is_word(next)
            && (next.starts_with("__attribute") || !text.usage.lines(next).is_empty());
        let is_whole = source.directives_in(tagged.bytes.clone()).is_empty();
        let body = Body { id: tagged.what.id()?, tokens: start + 2..end, comma: None };
        (is_plain && is_whole && !has_attribute).then_some(body)
    }

    /// The body in `typedef struct { .. } Name, ..`.
    fn named_body(&self, text: &Text<'_>, group: &[Declaration]) -> Option<Body> {
        let (source, start) = (text.source(self.file), self.tokens.start + 1);
        let own = group.iter().find(|it| source.token_at(it.bytes.start) == start)?;
        let end = source.token_at(own.bytes.end);
        let words = [start - 1, start, start + 1, end - 1, end, end + 1].map(|it| source.word(it));
        let ["typedef", "struct" | "union" | "enum", "{", "}", name, ","] = words else {
            return None;
        };
        let is_whole = source.directives_in(source.bytes_of(start..end + 2)).is_empty();
        let body = Body { id: own.what.id()?, tokens: start..end, comma: Some(end + 1) };
        // Without its comma, `A,B` would be one word.
        let is_tight = source.tokens[end].end + 1 == source.tokens.get(end + 2)?.start;
        let would_fuse = is_tight && is_word(source.word(end + 2));
        (is_whole && !would_fuse && text.usage.lines(name).is_empty()).then_some(body)
    }

    pub(super) fn spot(&self, text: &Text<'_>, token: usize) -> Spot {
        Spot { file: self.file, offset: text.source(self.file).tokens[token].start }
    }

    pub(super) fn ids(&self) -> impl Iterator<Item = Id> {
        self.items.iter().map(|&(id, _)| id)
    }

    /// The runs of tokens to remove from the C.
    pub(super) fn removal(&self, items: &[Item]) -> Vec<Range<usize>> {
        if self.goes_whole(items) {
            return vec![self.tokens.clone()];
        }
        let Some(Body { tokens, comma, .. }) = self.moving_body(items) else { return Vec::new() };
        [tokens.clone()].into_iter().chain(comma.map(|at| at..at + 1)).collect()
    }

    fn goes_whole(&self, items: &[Item]) -> bool {
        self.obstacle.is_none() && self.ids().all(|id| items[id].is_kept())
    }

    fn moving_body(&self, items: &[Item]) -> Option<&Body> {
        let stays =
            |body: &Body, &(id, token): &(Id, usize)| body.holds(id, token) && !items[id].is_kept();
        self.body.as_ref().filter(|body| !self.items.iter().any(|item| stays(body, item)))
    }

    /// The items that cannot move, because their text has to stay.
    pub(super) fn held_back(&self, items: &[Item]) -> Vec<(Id, Reason)> {
        if self.goes_whole(items) {
            return Vec::new();
        }
        let stayer =
            self.ids().map(|id| &items[id]).find(|item| !item.is_kept() && !item.name.c.is_empty());
        let reason = match stayer {
            Some(item) => {
                format!("it is declared together with `{}`, which is left out", item.name.c)
            }
            None => self
                .obstacle
                .unwrap_or("it is declared together with a type that is left out")
                .into(),
        };
        let body = self.moving_body(items);
        let held =
            self.items.iter().filter(|&&(id, token)| !body.is_some_and(|it| it.holds(id, token)));
        held.filter(|&&(id, _)| items[id].is_kept()).map(|&(id, _)| (id, reason.clone())).collect()
    }
}

impl Body {
    /// Whether the declaration of an item, which starts at a token, goes with the body.
    fn holds(&self, id: Id, token: usize) -> bool {
        // A type with a tag starts two tokens ahead of its `{`. One with none takes its typedef along.
        let has_tag = self.comma.is_none();
        let is_own = !has_tag || token + 2 == self.tokens.start;
        self.tokens.contains(&token) || id == self.id && is_own
    }
}
