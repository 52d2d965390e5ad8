//! What the tokens beside a name say about its use.

use super::macros::is_word;
use super::source::Source;

/// The words that combine with a type's keyword, and cannot with a typedef.
const MODIFIERS: [&str; 6] = ["signed", "unsigned", "long", "short", "int", "char"];

/// Whether a name stands beside a word such as `unsigned`, other than in its own definition.
pub(super) fn is_modified(source: &Source, token: usize) -> bool {
    let before = token.wrapping_sub(1);
    let modifies = |other: usize| {
        MODIFIERS.contains(&source.word(other))
            && source.directive_of(other) == source.directive_of(token)
    };
    source.word(before) != "define" && (modifies(before) || modifies(token + 1))
}

/// Whether a name follows a word that can end a type, as the `n` of `int n` does.
pub(super) fn is_declared(source: &Source, token: usize) -> bool {
    let before = source.word(token.wrapping_sub(1));
    is_word(before)
        && !matches!(before, "return" | "case" | "else" | "sizeof")
        && source.directive_of(token).is_none()
        && source.directive_of(token - 1).is_none()
}

/// Whether a name follows the address operator, as in `&name` or `&(name)`.
pub(super) fn is_addressed(source: &Source, token: usize) -> bool {
    let before = token.wrapping_sub(1);
    let operator = if source.word(before) == "(" { before.wrapping_sub(1) } else { before };
    source.word(operator) == "&" && !ends_operand(source, operator)
}

/// Whether an operand ends in front of a token, which makes that token a binary operator.
fn ends_operand(source: &Source, token: usize) -> bool {
    match source.word(token.wrapping_sub(1)) {
        ")" => source.word(token.wrapping_sub(2)) != "*",
        "return" => false,
        word => word.ends_with(|last: char| last.is_ascii_alphanumeric() || "_]".contains(last)),
    }
}
