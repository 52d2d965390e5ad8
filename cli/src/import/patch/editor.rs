//! Removes text from a file and adds lines to it, and leaves every other byte as it is.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::import::text::Source;

const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

pub(super) struct Editor<'s> {
    pub(super) source: &'s Source,
    is_removed: Vec<bool>,
    /// The lines to add in front of each offset.
    additions: BTreeMap<usize, Vec<String>>,
}

impl<'s> Editor<'s> {
    pub(super) fn new(source: &'s Source) -> Self {
        Self { source, is_removed: vec![false; source.bytes.len()], additions: BTreeMap::new() }
    }

    /// A line that has nothing left then goes as a whole.
    pub(super) fn remove(&mut self, bytes: Range<usize>) {
        self.is_removed[bytes].fill(true);
    }

    /// Adds lines in front of the first token of a line.
    pub(super) fn add_before(&mut self, token: usize, lines: impl IntoIterator<Item = String>) {
        let before = &self.source.bytes[..self.source.tokens[token].start];
        let indentation = before.iter().rev().take_while(|byte| b" \t".contains(byte)).count();
        self.additions.entry(before.len() - indentation).or_default().extend(lines);
    }

    pub(super) fn add_after(&mut self, directive: usize, lines: impl IntoIterator<Item = String>) {
        let end = self.source.directives[directive].bytes.end;
        let line_break = if self.source.bytes[end..].starts_with(b"\r\n") { 2 } else { 1 };
        self.additions.entry(end + line_break).or_default().extend(lines);
    }

    pub(super) fn finish(&self) -> Vec<u8> {
        let bytes = &self.source.bytes;
        let mut start = if bytes.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 };
        let mut output = bytes[..start].to_vec();
        let first_break = &bytes[self.line_break(0)];
        let usual_break = if first_break.is_empty() { b"\n" } else { first_break };
        while start < bytes.len() {
            let line_break = self.line_break(start);
            let line = start..line_break.end;
            let is_blank = |at: usize| self.is_removed[at] || bytes[at].is_ascii_whitespace();
            let is_emptied =
                self.is_removed[line.clone()].contains(&true) && line.clone().all(is_blank);
            for at in line {
                for addition in self.additions.get(&at).into_iter().flatten() {
                    output.extend([addition.as_bytes(), usual_break].concat());
                }
                if !is_emptied && (!self.is_removed[at] || line_break.contains(&at)) {
                    output.push(bytes[at]);
                }
            }
            start = line_break.end;
        }
        output
    }

    /// The next line break, which is empty at the end of the file.
    fn line_break(&self, start: usize) -> Range<usize> {
        let bytes = &self.source.bytes;
        let at =
            (start..bytes.len()).find(|&at| b"\r\n".contains(&bytes[at])).unwrap_or(bytes.len());
        at..bytes.len().min(at + if bytes[at..].starts_with(b"\r\n") { 2 } else { 1 })
    }
}
