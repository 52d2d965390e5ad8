//! The names in PTX, which is text.

use super::Symbols;

/// Nothing, unless the text starts as PTX must.
pub(super) fn symbols(image: &[u8]) -> Option<Symbols> {
    let text = String::from_utf8_lossy(image);
    let code = text.lines().filter_map(|line| line.split("//").next());
    let is_gap = |letter: char| !letter.is_ascii_alphanumeric() && !"_$.".contains(letter);
    let mut words = code.flat_map(|line| line.split(is_gap)).filter(|word| !word.is_empty());
    words.next().filter(|&first| first == ".version")?;

    let mut symbols = Symbols::default();
    while let Some(word) = words.next() {
        match word {
            ".entry" => symbols.kernels.extend(words.next().map(String::from)),
            _ => symbols.add_variable(word),
        }
    }
    Some(symbols)
}
