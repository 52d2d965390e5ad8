//! The parts of a `#define`.

use super::source::Source;

#[derive(Clone)]
pub(crate) struct Definition<'s> {
    pub(crate) name: &'s str,
    /// Absent if the macro takes no arguments.
    pub(crate) parameters: Option<Vec<&'s str>>,
    pub(crate) body: Vec<&'s str>,
}

impl<'s> Definition<'s> {
    /// Reads a directive, if it is a `#define`.
    pub(crate) fn parse(source: &'s Source, directive: usize) -> Option<Self> {
        if source.keyword(directive) != "define" {
            return None;
        }
        let mut words = source.operands(directive).into_iter();
        let name = words.next()?;
        let name_end = source.tokens[source.directives[directive].tokens.start + 2].end;
        let parameters = (source.bytes.get(name_end) == Some(&b'(')).then(|| {
            let list = words.by_ref().skip(1).take_while(|&word| word != ")");
            let names = list.filter(|&word| word != ",");
            names.map(|word| if word == "..." { "__VA_ARGS__" } else { word }).collect()
        });
        Some(Self { name, parameters, body: words.collect() })
    }

    /// Every `#define` of a file.
    pub(super) fn all_in(source: &'s Source) -> impl Iterator<Item = Self> {
        (0..source.directives.len()).filter_map(|directive| Self::parse(source, directive))
    }

    /// The names in its body, other than its parameters.
    pub(crate) fn free_names(&self) -> impl Iterator<Item = &'s str> {
        let is_parameter = |word| self.parameters.as_ref().is_some_and(|all| all.contains(word));
        self.body.iter().filter(move |word| is_word(word) && !is_parameter(word)).copied()
    }
}

/// Whether a token is a name or a keyword.
pub(crate) fn is_word(token: &str) -> bool {
    token.starts_with(|first: char| first.is_ascii_alphabetic() || "_$".contains(first))
}
