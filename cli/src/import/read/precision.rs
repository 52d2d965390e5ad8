//! Numbers like `0.1`, which are `double` or `float` as the device and the options have it.

use clang_sys::*;

use crate::import::clang::Cursor;
use crate::import::formula::is_unsuffixed_float;
use crate::import::model::{Form, Number, Reason};

/// The built-in macros that stand for such a number.
#[rustfmt::skip]
const BUILT_IN: [&str; 13] = [
    "M_E", "M_LOG2E", "M_LOG10E", "M_LN2", "M_LN10", "M_PI", "M_PI_2", "M_PI_4", "M_1_PI", "M_2_PI",
    "M_2_SQRTPI", "M_SQRT2", "M_SQRT1_2",
];

const VARIES: &str =
    "it computes with numbers that have no suffix, whose precision depends on the device";

pub(super) const ROUNDED: &str = "it has a number with no suffix, which \
    `-cl-single-precision-constant` rounds in C and could not round in the header";

/// Whether an expression has a literal that would be another number as a `float`.
pub(super) fn has_rounded_literal(expression: Cursor<'_>) -> bool {
    let mut literals = expression.descendants(&[CXCursor_FloatingLiteral]);
    literals.extend((expression.kind() == CXCursor_FloatingLiteral).then_some(expression));
    let is_rounded = |value| matches!(value, Number::Float(it) if f64::from(it as f32) != it);
    literals.into_iter().filter_map(Cursor::evaluate).any(is_rounded)
}

/// Refuses a value whose arithmetic some devices do in `double`, and others in `float`.
pub(super) fn check(words: &[&str]) -> Result<(), Reason> {
    let is_operand_end = |word: &str| !matches!(word, "(" | "{" | "=" | "," | "-" | "+");
    let is_binary =
        |pair: &[&str]| is_operand_end(pair[0]) && matches!(pair[1], "+" | "-" | "*" | "/");
    if has_unsuffixed(words) && words.windows(2).any(is_binary) {
        return Err(VARIES.into());
    }
    Ok(())
}

/// The form of a macro with this body. The header can leave the precision of one number open.
pub(super) fn form(body: &[&str], is_double: bool) -> Result<Form, Reason> {
    if !is_double || !has_unsuffixed(body) {
        return Ok(Form::Macro);
    }
    let operands = body.iter().filter(|word| !matches!(**word, "(" | ")" | "-" | "+"));
    if operands.count() == 1 { Ok(Form::Unsuffixed) } else { Err(VARIES.into()) }
}

pub(super) fn has_unsuffixed(words: &[&str]) -> bool {
    words.iter().any(|word| is_unsuffixed_float(word) || BUILT_IN.contains(word))
}
