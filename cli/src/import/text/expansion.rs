//! How large a macro's expansion is, found without expanding it.

use std::collections::HashMap;

use super::macros::Definition;

#[derive(Clone, Default)]
pub(crate) struct Expansion {
    /// Its tokens, without those of its arguments.
    pub(crate) tokens: usize,
    /// How many macros it goes through, one inside the other.
    pub(crate) depth: usize,
    /// Whether it holds a `,` or a `;`, and so is more than one expression.
    pub(super) is_list: bool,
    /// How often it repeats each argument.
    repeats: Vec<usize>,
}

pub(crate) struct Expansions<'s> {
    definitions: HashMap<&'s str, Definition<'s>>,
    known: HashMap<&'s str, Expansion>,
}

impl<'s> Expansions<'s> {
    /// Of several definitions of a name, the longest counts.
    pub(crate) fn new(definitions: impl Iterator<Item = Definition<'s>>) -> Self {
        let mut definitions = Vec::from_iter(definitions);
        definitions.sort_by_key(|definition| definition.body.len());
        let definitions = definitions.into_iter().map(|it| (it.name, it)).collect();
        Self { definitions, known: HashMap::new() }
    }

    /// The expansion of a name, if it is a macro.
    pub(crate) fn of(&mut self, name: &'s str) -> Option<Expansion> {
        // A macro does not expand inside itself, so it is in neither table meanwhile.
        if let Some(Definition { parameters, body, .. }) = self.definitions.remove(name) {
            let mut expansion = self.of_all(&body, &parameters.unwrap_or_default());
            expansion.depth += 1;
            self.known.insert(name, expansion);
        }
        self.known.get(name).cloned()
    }

    fn of_all(&mut self, mut words: &[&'s str], parameters: &[&str]) -> Expansion {
        let mut sum = Expansion::default();
        while !words.is_empty() {
            sum.add(&self.of_next(&mut words, parameters), 1);
        }
        sum
    }

    /// Takes one token from the front of `words`, or one call of a macro.
    pub(super) fn of_next(&mut self, words: &mut &[&'s str], parameters: &[&str]) -> Expansion {
        let Some(&word) = words.split_off_first() else { return Expansion::default() };
        if let Some(index) = parameters.iter().position(|&parameter| parameter == word) {
            let repeats = (0..=index).map(|other| usize::from(other == index)).collect();
            return Expansion { repeats, ..Expansion::default() };
        }
        let Some(mut call) = self.of(word) else {
            return Expansion {
                tokens: 1,
                is_list: matches!(word, "," | ";"),
                ..Default::default()
            };
        };
        let repeats = std::mem::take(&mut call.repeats);
        if !repeats.is_empty() && words.first() == Some(&"(") {
            self.add_arguments(&mut call, &repeats, words, parameters);
        }
        call
    }

    /// Takes a list of arguments from the front of `words`, with its parentheses.
    fn add_arguments(
        &mut self,
        call: &mut Expansion,
        repeats: &[usize],
        words: &mut &[&'s str],
        parameters: &[&str],
    ) {
        let (mut open, mut argument) = (0, 0);
        let mut arguments = Expansion::default();
        while let Some(&word) = words.first() {
            let part = self.of_next(words, parameters);
            match (word, open) {
                (")", 1) => break,
                (",", 1) => argument += 1,
                ("(", 0) => {}
                _ => arguments.add(&part, repeats[argument.min(repeats.len() - 1)]),
            }
            open += i32::from(word == "(") - i32::from(word == ")");
        }
        arguments.depth += 1;
        call.add(&arguments, 1);
    }
}

impl Expansion {
    fn add(&mut self, part: &Self, times: usize) {
        let add =
            |sum: &mut usize, more: usize| *sum = sum.saturating_add(more.saturating_mul(times));
        add(&mut self.tokens, part.tokens);
        self.repeats.resize(self.repeats.len().max(part.repeats.len()), 0);
        self.repeats.iter_mut().zip(&part.repeats).for_each(|(sum, &more)| add(sum, more));
        self.depth = self.depth.max(part.depth);
        self.is_list |= part.is_list;
    }
}
