//! One file, as tokens.

use std::ops::Range;

use super::lexer::{self, Directive, Lexed};

pub(crate) struct Source {
    /// The path by which the program reaches it.
    pub(crate) name: String,
    pub(crate) bytes: Vec<u8>,
    ascii: String,
    /// The offset of each `\n`.
    line_ends: Vec<usize>,
    pub(crate) tokens: Vec<Range<usize>>,
    pub(crate) comments: Vec<Range<usize>>,
    pub(crate) directives: Vec<Directive>,
}

impl Source {
    pub(crate) fn new(name: String, bytes: Vec<u8>) -> Self {
        let ascii = lexer::ascii(&bytes);
        let Lexed { tokens, comments, directives } = lexer::lex(&ascii);
        let line_ends = ascii.match_indices('\n').map(|(offset, _)| offset).collect();
        Self { name, bytes, ascii, line_ends, tokens, comments, directives }
    }

    /// The text of a token. It is empty past either end of the file.
    pub(crate) fn word(&self, token: usize) -> &str {
        self.tokens.get(token).map_or("", |bytes| &self.ascii[bytes.clone()])
    }

    /// The first token that starts at or behind an offset.
    pub(crate) fn token_at(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.start < offset)
    }

    /// The tokens that start within some bytes.
    pub(crate) fn words(&self, bytes: Range<usize>) -> Vec<&str> {
        (self.token_at(bytes.start)..self.token_at(bytes.end)).map(|at| self.word(at)).collect()
    }

    /// The bytes from the first of some tokens to the last.
    pub(crate) fn bytes_of(&self, tokens: Range<usize>) -> Range<usize> {
        let tokens = self.tokens.get(tokens).unwrap_or_default();
        tokens.first().zip(tokens.last()).map_or(0..0, |(first, last)| first.start..last.end)
    }

    /// The word behind a directive's `#`.
    pub(crate) fn keyword(&self, directive: usize) -> &str {
        let second = self.directives.get(directive).and_then(|it| it.tokens.clone().nth(1));
        second.map_or("", |token| self.word(token))
    }

    /// The tokens behind that word.
    pub(crate) fn operands(&self, directive: usize) -> Vec<&str> {
        self.directives[directive].tokens.clone().skip(2).map(|at| self.word(at)).collect()
    }

    /// The directives that start within some bytes.
    pub(crate) fn directives_in(&self, bytes: Range<usize>) -> Range<usize> {
        let before = |offset| self.directives.partition_point(|it| it.bytes.start < offset);
        before(bytes.start)..before(bytes.end)
    }

    /// The directive that a token belongs to.
    pub(crate) fn directive_of(&self, token: usize) -> Option<usize> {
        let index = self.directives.partition_point(|it| it.tokens.end <= token);
        self.directives.get(index).filter(|it| it.tokens.contains(&token)).map(|_| index)
    }

    /// The number of line breaks in some bytes, up to two.
    pub(crate) fn breaks(&self, bytes: Range<usize>) -> usize {
        let gap = self.bytes.get(bytes).unwrap_or_default();
        let count = |end| gap.iter().filter(|&&byte| byte == end).take(2).count();
        count(b'\n').max(count(b'\r'))
    }

    pub(crate) fn line(&self, offset: usize) -> usize {
        1 + self.line_ends.partition_point(|&end| end < offset)
    }

    /// The file and the line of an offset, for a message.
    pub(crate) fn place(&self, offset: usize) -> String {
        format!("{}:{}", self.name, self.line(offset))
    }
}
