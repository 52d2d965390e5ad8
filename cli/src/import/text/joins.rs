//! The macros that a program may use for their tokens, and not as values.
//!
//! With `#define OFFSET -1`, `x OFFSET` is a subtraction. With `#define ONE (1)`, `f ONE` is a call.
//! A header writes both macros as plain values, which join nothing.

use std::collections::{HashMap, HashSet};

use skc_names::{Refusal, Role};

use super::macros::{Definition, is_word};
use super::source::Source;
use super::usage::Usage;

/// What would join the text in front of it, if a name's expansion began with it.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Joining {
    Nothing,
    Sign,
    SignOrParenthesis,
}

pub(crate) struct Joins<'s>(HashMap<&'s str, Joining>);

impl<'s> Joins<'s> {
    pub(super) fn new(sources: impl Iterator<Item = &'s Source>, usage: &Usage<'s>) -> Self {
        let mut joins = Self(HashMap::new());
        let mut joiners = usage.users_of(joins_an_argument);
        joiners.extend(usage.definitions().filter(|it| joins_an_argument(it)).map(|it| it.name));
        for source in sources {
            joins.read(source, usage, &joiners);
        }
        joins
    }

    /// Whether the first token of a macro's body may join what stands before one of its uses.
    pub(crate) fn takes_apart(&self, name: &str, body: &[&str]) -> bool {
        match (body.first(), self.0.get(name)) {
            (Some(&"-" | &"+"), Some(_)) => true,
            (Some(&"("), Some(joining)) => *joining == Joining::SignOrParenthesis,
            _ => false,
        }
    }

    /// `joiners` are the macros that may put an argument right after an operand.
    fn read(&mut self, source: &'s Source, usage: &Usage<'s>, joiners: &HashSet<&str>) {
        // For each open parenthesis of a macro's call, what would join the front of an argument.
        let mut open = Vec::new();
        let is_macro = |word| is_word(word) && !usage.lines(word).is_empty();
        for token in 0..source.tokens.len() {
            let [earlier, before] = [2, 1].map(|back| source.word(token.wrapping_sub(back)));
            match source.word(token) {
                "(" if !is_macro(before) || earlier == "define" => open.push(None),
                "(" if joiners.contains(before) => open.push(Some(Joining::SignOrParenthesis)),
                // A macro's expansion may begin with an argument.
                "(" => open.push(Some(at(source, token - 1))),
                ")" => {
                    // It may also end with the name of a function.
                    let (ends_call, next) =
                        (open.pop().flatten().is_some(), source.word(token + 1));
                    if ends_call && is_macro(next) {
                        self.note(next, Joining::SignOrParenthesis, usage);
                    }
                }
                name if is_macro(name) => {
                    self.note(name, at(source, token), usage);
                    if let ("(" | ",", Some(&Some(joining))) = (before, open.last()) {
                        self.note(name, joining, usage);
                    }
                    // A sign in front of `1[p]` applies to the element.
                    if source.word(token + 1) == "[" {
                        self.note(name, Joining::Sign, usage);
                    }
                }
                _ => {}
            }
        }
    }

    /// What holds of a macro holds of the one that its body begins with.
    fn note(&mut self, name: &'s str, joining: Joining, usage: &Usage<'s>) {
        let mut pending = vec![name];
        while let Some(name) = pending.pop() {
            if joining > self.0.get(name).copied().unwrap_or(Joining::Nothing) {
                self.0.insert(name, joining);
                let definitions = usage.lines(name).iter().filter_map(|it| it.definition.as_ref());
                pending.extend(definitions.filter_map(|it| it.body.first()));
            }
        }
    }
}

fn joins_an_argument(Definition { parameters, body, .. }: &Definition<'_>) -> bool {
    let Some(parameters) = parameters else { return false };
    let joins = |index: usize| after(&body[..index]) != Joining::Nothing;
    (0..body.len()).any(|index| parameters.contains(&body[index]) && joins(index))
}

/// What would join the text in front of a token.
fn at(source: &Source, token: usize) -> Joining {
    match source.directive_of(token) {
        Some(directive) => {
            // `#`, the keyword, and the name of a macro or a pragma are no operands.
            let head = if matches!(source.keyword(directive), "if" | "elif") { 2 } else { 3 };
            if token <= source.directives[directive].tokens.start + head {
                return Joining::Nothing;
            }
        }
        // What comes before a directive depends on the branches that a build takes.
        None if source.directive_of(token.wrapping_sub(1)).is_some() => return Joining::Sign,
        None => {}
    }
    after(&[4, 3, 2, 1].map(|back| source.word(token.wrapping_sub(back))))
}

/// What would join the end of some tokens.
fn after(words: &[&str]) -> Joining {
    let is_type = |word| {
        matches!(skc_names::check(word, Role::Global), Err(Refusal::Keyword | Refusal::BuiltIn))
    };
    match *words {
        [.., "true" | "false", ")"] => Joining::Sign,
        [.., lead, "(", cast, ")"] if is_type(cast) && (lead == "return" || !is_word(lead)) => {
            Joining::Nothing
        }
        ["(", cast, ")"] if is_type(cast) => Joining::Nothing,
        [.., ")" | "]" | "}" | "++" | "--"] => Joining::Sign,
        [.., "return" | "case" | "else" | "do" | "sizeof" | "defined"] => Joining::Nothing,
        [.., word] if is_word(word) => Joining::SignOrParenthesis,
        [.., literal] if literal.contains(|it: char| it.is_ascii_digit() || it == '\'') => {
            Joining::Sign
        }
        _ => Joining::Nothing,
    }
}
