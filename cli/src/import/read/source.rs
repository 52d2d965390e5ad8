//! What only the text of a file can tell: its comments, and how a declaration was worded.

use std::collections::HashMap;
use std::ops::Range;

use crate::import::clang::{File, Token, Unit};

pub(super) struct Source<'u> {
    pub(super) name: String,
    contents: &'u [u8],
    tokens: Vec<Token<'u>>,
    /// The macro that guards the file against being included twice.
    pub(super) guard: Option<&'u [u8]>,
    /// How often each word follows `enum`.
    enum_tags: HashMap<&'u [u8], usize>,
}

impl<'u> Source<'u> {
    pub(super) fn new(unit: &'u Unit, file: File<'u>) -> Self {
        let mut tokens = unit.tokens(file);
        // Clang skips a no-break space when it compiles, but lists it as a token.
        tokens.retain(|token| !String::from_utf8_lossy(token.text).trim().is_empty());
        let code = tokens.iter().filter(|token| !token.is_comment);
        let opening: Vec<_> = code.take(6).map(|token| token.text).collect();
        let guard = match opening[..] {
            [b"#", b"ifndef", name, ..]
            | [b"#", b"if", b"!", b"defined", b"(", name]
            | [b"#", b"if", b"!", b"defined", name, ..] => unit.is_guarded(file).then_some(name),
            _ => None,
        };
        let mut enum_tags = HashMap::new();
        for pair in tokens.windows(2).filter(|pair| pair[0].is("enum")) {
            *enum_tags.entry(pair[1].text).or_default() += 1;
        }
        Self { name: file.name(), contents: unit.contents(file), tokens, guard, enum_tags }
    }

    pub(super) fn mentions_of_enum(&self, tag: &str) -> usize {
        self.enum_tags.get(tag.as_bytes()).copied().unwrap_or(0)
    }

    /// The tokens that start within `bytes`, without comments.
    pub(super) fn words(&self, bytes: Range<usize>) -> impl Iterator<Item = &'u [u8]> {
        let tokens = self.tokens[self.index(bytes.start)..].iter();
        let code = tokens.take_while(move |token| token.offset < bytes.end);
        // A token that directly follows a line continuation starts with it.
        code.filter(|token| !token.is_comment)
            .map(|token| token.text.strip_prefix(b"\\").unwrap_or(token.text).trim_ascii_start())
    }

    /// Whether the name at `offset` has a `(` right behind it.
    pub(super) fn is_call(&self, offset: usize) -> bool {
        let name = self.tokens.get(self.index(offset));
        name.is_some_and(|name| self.contents.get(name.end()) == Some(&b'('))
    }

    /// The lines of the comments right above a declaration, and of one at the end of its line.
    pub(super) fn comments(&self, extent: Range<usize>) -> Vec<String> {
        let mut comments = self.leading(self.index(extent.start)).to_vec();
        comments.extend(self.trailing(self.index(extent.end)));
        comments.iter().flat_map(|comment| lines(&String::from_utf8_lossy(comment.text))).collect()
    }

    fn leading(&self, mut end: usize) -> &[Token<'u>] {
        // An extent leaves out `#define`, and the `typedef` in front of a struct.
        while self.breaks_before(end) == 0
            && matches!(self.tokens[end - 1].text, b"#" | b"define" | b"typedef")
        {
            end -= 1;
        }
        let mut start = end;
        while self.breaks_before(start) < 2
            && self.tokens[start - 1].is_comment
            && self.breaks_before(start - 1) > 0
        {
            start -= 1;
        }
        &self.tokens[start..end]
    }

    fn trailing(&self, next: usize) -> Option<Token<'u>> {
        let on_line = (next..self.tokens.len()).take_while(|&at| self.breaks_before(at) == 0);
        let mut rest = on_line.map(|at| self.tokens[at]);
        rest.find(|token| !token.is(";") && !token.is(",")).filter(|token| token.is_comment)
    }

    /// The number of line breaks in front of a token. Both ends of the file count as many.
    fn breaks_before(&self, index: usize) -> usize {
        let Some([before, token]) = self.tokens.get(index.wrapping_sub(1)..=index) else {
            return usize::MAX;
        };
        let gap = &self.contents[before.end()..token.offset];
        let count = |end| gap.iter().filter(|&&byte| byte == end).count();
        count(b'\n').max(count(b'\r'))
    }

    fn index(&self, offset: usize) -> usize {
        self.tokens.partition_point(|token| token.offset < offset)
    }
}

/// The text of a comment, without its delimiters, its column of stars and its common indentation.
fn lines(comment: &str) -> Vec<String> {
    let is_block = comment.starts_with("/*");
    let text = comment[2..].strip_suffix("*/").filter(|_| is_block).unwrap_or(&comment[2..]);
    let text = text.trim_start_matches(['/', '*', '!', '<']).replace("\r\n", "\n");
    let text = if is_block { text.trim_end_matches('*') } else { &text }.replace('\t', "    ");
    let mut lines = text.split(['\n', '\r']).map(str::trim_end);
    let first = lines.next().unwrap_or_default();
    if !is_block {
        return vec![first.strip_prefix(' ').unwrap_or(first).to_owned()];
    }
    let mut rest: Vec<_> = lines.collect();
    if rest.iter().all(|line| line.is_empty() || line.trim_start().starts_with('*')) {
        rest.iter_mut().for_each(|line| *line = line.trim_start().trim_start_matches('*'));
    }
    let indentation = |line: &&str| line.len() - line.trim_start_matches(' ').len();
    let common = rest.iter().filter(|line| !line.is_empty()).map(indentation).min().unwrap_or(0);
    let rest = rest.iter().map(|line| line.get(common..).unwrap_or_default());
    [first.trim_start()].into_iter().chain(rest).map(str::to_owned).collect()
}
