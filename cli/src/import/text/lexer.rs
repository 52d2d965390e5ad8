//! Splits C text into tokens, comments and directives, without preprocessing it.

use std::ops::Range;

/// The symbols of more than one character that the importer must tell from their parts.
const SYMBOLS: [&str; 13] =
    ["...", "<<", ">>", "##", "->", "&&", "||", "++", "--", "==", "!=", "<=", ">="];

#[derive(Default)]
pub(crate) struct Lexed {
    pub(crate) tokens: Vec<Range<usize>>,
    pub(crate) comments: Vec<Range<usize>>,
    pub(crate) directives: Vec<Directive>,
}

/// A line that starts with `#`, with the lines that continue it.
pub(crate) struct Directive {
    pub(crate) tokens: Range<usize>,
    /// From the `#` to the line break, which is not part of it.
    pub(crate) bytes: Range<usize>,
}

/// The same text in ASCII, with every byte at its offset. What clang takes for a space becomes one,
/// and any other foreign byte becomes a letter.
pub(super) fn ascii(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for letter in chunk.valid().chars() {
            let stand_in = match letter {
                _ if letter.is_ascii() => letter,
                _ if letter.is_whitespace() || letter == '\u{FEFF}' => ' ',
                _ => '$',
            };
            text.extend(std::iter::repeat_n(stand_in, letter.len_utf8()));
        }
        text.extend(chunk.invalid().iter().map(|_| '$'));
    }
    text
}

pub(super) fn lex(text: &str) -> Lexed {
    let mut lexed = Lexed::default();
    let (mut at, mut first_on_line) = (0, 0);
    loop {
        let rest = &text.as_bytes()[at..];
        let len = match rest {
            [] | [b'\n' | b'\r', ..] => {
                let tokens = first_on_line..lexed.tokens.len();
                if let Some(first) = lexed.tokens.get(first_on_line)
                    && text[first.clone()] == *"#"
                {
                    lexed.directives.push(Directive { tokens, bytes: first.start..at });
                }
                first_on_line = lexed.tokens.len();
                if rest.is_empty() {
                    return lexed;
                }
                1
            }
            [..=b' ', ..] => 1,
            [b'\\', ..] if continuation(rest) > 0 => continuation(rest),
            [b'/', b'/' | b'*', ..] => {
                let len = comment(&text[at..]);
                lexed.comments.push(at..at + len);
                len
            }
            _ => {
                let len = token(rest);
                lexed.tokens.push(at..at + len);
                len
            }
        };
        at += len;
    }
}

/// The length of a backslash that joins two lines, with its line break. Zero if there is none.
fn continuation(text: &[u8]) -> usize {
    let [b'\\', rest @ ..] = text else { return 0 };
    let spaces = rest.iter().take_while(|byte| b" \t".contains(byte)).count();
    match rest[spaces..] {
        [b'\r', b'\n', ..] => spaces + 3,
        [b'\r' | b'\n', ..] => spaces + 2,
        _ => 0,
    }
}

fn comment(text: &str) -> usize {
    match text.strip_prefix("/*") {
        Some(inside) => inside.find("*/").map_or(text.len(), |len| len + 4),
        None => rest_of_line(text.as_bytes(), None),
    }
}

/// The length up to the end of the line, or through a closing quote before it.
fn rest_of_line(text: &[u8], quote: Option<u8>) -> usize {
    let mut len = 1;
    loop {
        len += match text[len..] {
            [] | [b'\n' | b'\r', ..] => return len,
            [b'\\', ..] if continuation(&text[len..]) > 0 => continuation(&text[len..]),
            [b'\\', _, ..] if quote.is_some() => 2,
            [byte, ..] if Some(byte) == quote => return len + 1,
            _ => 1,
        };
    }
}

fn token(text: &[u8]) -> usize {
    let is_letter = |byte: &u8| byte.is_ascii_alphanumeric() || b"_$".contains(byte);
    match text {
        [quote @ (b'"' | b'\''), ..] => rest_of_line(text, Some(*quote)),
        [b'0'..=b'9', ..] | [b'.', b'0'..=b'9', ..] => {
            let goes_on = |pair: &&[u8]| match pair {
                [b'e' | b'E' | b'p' | b'P', b'+' | b'-'] | [_, b'.'] => true,
                _ => is_letter(&pair[1]),
            };
            1 + text.windows(2).take_while(goes_on).count()
        }
        [first, ..] if is_letter(first) => text.iter().take_while(|byte| is_letter(byte)).count(),
        _ => SYMBOLS.iter().find(|it| text.starts_with(it.as_bytes())).map_or(1, |it| it.len()),
    }
}

#[test]
fn a_directive_ends_where_the_compiler_ends_it() {
    let text =
        "a \"/*\\\"\" # /* x */\r\n/**/ #if 1e-3f<<'\\'' /* \n */ b \\ \r\n c // d \\\n e\nit's\n#";
    let lexed = lex(text);
    let words = |tokens: &[Range<usize>]| Vec::from_iter(tokens.iter().map(|it| &text[it.clone()]));
    let directives = lexed.directives.iter().map(|it| words(&lexed.tokens[it.tokens.clone()]));
    let expected = [vec!["#", "if", "1e-3f", "<<", "'\\''", "b", "c"], vec!["#"]];
    assert_eq!(Vec::from_iter(directives), expected);
    assert_eq!(words(&lexed.comments), ["/* x */", "/**/", "/* \n */", "// d \\\n e"]);
}
