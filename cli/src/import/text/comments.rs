//! The comments that document a declaration.

use std::ops::Range;

use super::source::Source;

/// The lines of the comments right above a declaration, and of one at the end of its line.
pub(crate) fn comments(source: &Source, extent: Range<usize>) -> Vec<String> {
    let comments = leading(source, extent.start).iter().cloned();
    (comments.chain(trailing_comment(source, extent.end)))
        .flat_map(|comment| lines(&String::from_utf8_lossy(&source.bytes[comment])))
        .collect()
}

fn leading(source: &Source, offset: usize) -> &[Range<usize>] {
    let Source { tokens, comments, .. } = source;
    let mut first = source.token_at(offset);
    if first == tokens.len() {
        return &[];
    }
    // An extent leaves out the `typedef` in front of a struct.
    if source.word(first.wrapping_sub(1)) == "typedef" {
        first -= 1;
    }
    let code_end = first.checked_sub(1).map(|before| tokens[before].end);
    let end = comments.partition_point(|comment| comment.start < tokens[first].start);
    let (mut start, mut below) = (end, tokens[first].start);
    while let Some(comment) = comments[..start].last().filter(|it| Some(it.start) >= code_end) {
        let above = code_end.max(comments[..start - 1].last().map(|earlier| earlier.end));
        let starts_line = above.is_none_or(|above| source.breaks(above..comment.start) > 0);
        if !starts_line || source.breaks(comment.end..below) > 1 {
            break;
        }
        (start, below) = (start - 1, comment.start);
    }
    &comments[start..end]
}

/// The comment behind an offset on its line, if no more than punctuation stands between them.
pub(crate) fn trailing_comment(source: &Source, offset: usize) -> Option<Range<usize>> {
    let next = source.comments.partition_point(|comment| comment.start < offset);
    let comment = source.comments.get(next)?;
    let mut between = source.token_at(offset)..source.token_at(comment.start);
    let is_next = between.all(|token| matches!(source.word(token), ";" | ","));
    (is_next && source.breaks(offset..comment.start) == 0).then(|| comment.clone())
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
