//! Reads C text as a compiler first does: continued lines are joined, and comments are spaces.

use super::directives::Flaw;
use crate::language::Language;

const RAW_PREFIXES: [&[u8]; 5] = [b"R", b"LR", b"uR", b"UR", b"u8R"];
/// The most characters that C++ allows between a raw string's quote and its parenthesis.
const MAX_DELIMITER: usize = 16;

/// A word, or any other character that is not a space.
pub(super) struct Token {
    pub(super) text: String,
    pub(super) line: usize,
}

impl Token {
    pub(super) fn is_word(&self) -> bool {
        self.text.starts_with(is_in_word)
    }
}

/// The tokens of some CUDA outside directives and literals, up to any flaw.
pub(super) fn tokens(text: &str) -> Vec<Token> {
    let (mut lexer, mut code, mut tokens) =
        (Lexer::new(text, Language::Cuda), Vec::new(), Vec::new());
    while lexer.at < text.len() {
        let line = lexer.line;
        if lexer.logical_line(&mut code).is_err() {
            break;
        }
        let code = String::from_utf8_lossy(&code);
        let mut rest = code.trim_start();
        while let Some(first) = rest.chars().next().filter(|&first| first != '#') {
            let len = match first {
                '"' | '\'' => literal_len(rest, first),
                _ if is_in_word(first) => rest.find(|it| !is_in_word(it)).unwrap_or(rest.len()),
                _ => first.len_utf8(),
            };
            if !matches!(first, '"' | '\'') {
                tokens.push(Token { text: rest[..len].into(), line });
            }
            rest = rest[len..].trim_start();
        }
    }
    tokens
}

/// The length of the literal that some code starts with.
fn literal_len(code: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let closes = |letter| {
        let is_end = letter == quote && !is_escaped;
        is_escaped = letter == '\\' && !is_escaped;
        is_end
    };
    code[1..].find(closes).map_or(code.len(), |end| end + 2)
}

pub(super) fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_' || letter == '$'
}

/// The word that some code ends in, or as much of it as a number can have.
fn last_word(code: &[u8]) -> &[u8] {
    let letters = code.iter().rev().take(80).take_while(|&&byte| is_in_word(byte.into()));
    &code[code.len() - letters.count()..]
}

pub(super) struct Lexer<'a> {
    text: &'a [u8],
    /// Whether it has C++'s raw strings and digit separators.
    is_cpp: bool,
    pub(super) at: usize,
    pub(super) line: usize,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(text: &'a str, language: Language) -> Self {
        Self { text: text.as_bytes(), is_cpp: language == Language::Cuda, at: 0, line: 1 }
    }

    /// Reads a line with those that continue it, and puts a space for each comment.
    pub(super) fn logical_line(&mut self, code: &mut Vec<u8>) -> Result<(), Flaw> {
        code.clear();
        let mut quote = None;
        while let Some(byte) = self.next().filter(|&byte| byte != b'\n') {
            match (quote, byte) {
                (None, b'/') if self.peek() == Some(b'/') => {
                    while self.next().is_some_and(|byte| byte != b'\n') {}
                    break;
                }
                (None, b'/') if self.peek() == Some(b'*') => {
                    self.block_comment()?;
                    code.push(b' ');
                    continue;
                }
                (None, b'\'') if self.is_cpp && matches!(last_word(code), [b'0'..=b'9', ..]) => {
                    continue;
                }
                (None, b'"') if self.is_cpp && RAW_PREFIXES.contains(&last_word(code)) => {
                    self.raw_string()?;
                    code.extend(b"\"\"");
                    continue;
                }
                (None, b'"' | b'\'') => quote = Some(byte),
                (Some(open), _) if byte == open => quote = None,
                (Some(_), b'\\') if self.peek() != Some(b'\n') => {
                    code.push(byte);
                    code.extend(self.next());
                    continue;
                }
                _ => {}
            }
            code.push(byte);
        }
        Ok(())
    }

    /// Starts at the `*` that opens it.
    fn block_comment(&mut self) -> Result<(), Flaw> {
        let line = self.line;
        self.next();
        while let Some(byte) = self.next() {
            if byte == b'*' && self.peek() == Some(b'/') {
                self.next();
                return Ok(());
            }
        }
        Err(Flaw { line, message: "this comment is never closed" })
    }

    /// Starts behind the quote that opens it.
    fn raw_string(&mut self) -> Result<(), Flaw> {
        let rest = &self.text[self.at..];
        let delimiter = rest.iter().take(MAX_DELIMITER).take_while(|&&byte| byte != b'(');
        let ending = [b")", &rest[..delimiter.count()], b"\""].concat();
        let start = rest.windows(ending.len()).position(|window| window == ending);
        let unclosed = Flaw { line: self.line, message: "this raw string is never closed" };
        let string = &rest[..start.ok_or(unclosed)? + ending.len()];
        self.line += string.iter().filter(|&&byte| byte == b'\n').count();
        self.at += string.len();
        Ok(())
    }

    /// Steps over each backslash that ends a line. Compilers allow spaces after it.
    #[inline]
    fn peek(&mut self) -> Option<u8> {
        while let [b'\\', after @ ..] = &self.text[self.at..] {
            let spaces = after.iter().take_while(|byte| matches!(byte, b' ' | b'\t')).count();
            if after.get(spaces) != Some(&b'\n') {
                break;
            }
            self.at += spaces + 2;
            self.line += 1;
        }
        self.text.get(self.at).copied()
    }

    #[inline]
    fn next(&mut self) -> Option<u8> {
        let byte = self.peek()?;
        self.at += 1;
        self.line += usize::from(byte == b'\n');
        Some(byte)
    }
}
