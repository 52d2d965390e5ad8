//! Reads a formula from C's tokens.

use super::tree::{Formula, Id, Number, operator};

/// It bounds every recursion over a formula, rustc's among them.
const MAX_TOKENS: usize = 256;

/// The types that a formula can cast to. A cast to a narrower one is there to change the value.
const WIDE_TYPES: [&str; 6] = ["int", "unsigned", "uint", "long", "ulong", "float"];

type Find<'a> = &'a dyn Fn(&str) -> Option<Id>;

impl Formula {
    /// Reads arithmetic and bit operators over numbers and the constants that `find` knows.
    pub(crate) fn parse(mut words: &[&str], find: Find<'_>) -> Option<Self> {
        if words.len() > MAX_TOKENS {
            return None;
        }
        binary(&mut words, 0, find).filter(|_| words.is_empty())
    }
}

fn binary(rest: &mut &[&str], above: usize, find: Find<'_>) -> Option<Formula> {
    let mut left = operand(rest, find)?;
    while let Some((symbol, level)) = rest.first().and_then(|word| operator(word))
        && level > above
    {
        rest.split_off_first();
        left = Formula::Binary(left.into(), symbol, binary(rest, level, find)?.into());
    }
    Some(left)
}

fn operand(rest: &mut &[&str], find: Find<'_>) -> Option<Formula> {
    match *rest.split_off_first()? {
        "+" => operand(rest, find),
        "-" => Some(Formula::Negation(operand(rest, find)?.into())),
        "~" => Some(Formula::Complement(operand(rest, find)?.into())),
        "(" => {
            let type_words = rest.iter().take_while(|word| WIDE_TYPES.contains(word)).count();
            if type_words > 0 {
                let to_float = rest[0] == "float";
                *rest = rest[type_words..].strip_prefix(&[")"])?;
                return Some(Formula::Cast { to_float, inner: operand(rest, find)?.into() });
            }
            let inner = binary(rest, 0, find)?;
            (*rest.split_off_first()? == ")").then_some(inner)
        }
        word => match literal(word) {
            Some(number) => {
                let is_hexadecimal = word.starts_with("0x") || word.starts_with("0X");
                Some(Formula::Literal { number, is_hexadecimal })
            }
            None => find(word).map(Formula::Constant),
        },
    }
}

/// The value of an integer, or of a `float` in decimal.
pub(crate) fn literal(word: &str) -> Option<Number> {
    if !starts_number(word) {
        return None;
    }
    let word = word.to_ascii_lowercase();
    let digits = word.trim_end_matches(['u', 'l']);
    let integer = match digits.strip_prefix("0x") {
        Some(digits) => u64::from_str_radix(digits, 16),
        None => u64::from_str_radix(digits, if digits.starts_with('0') { 8 } else { 10 }),
    };
    let float = || word.strip_suffix('f')?.parse::<f32>().ok().filter(|it| it.is_finite());
    let integer = integer.ok().map(|integer| Number::Integer(integer.into()));
    integer.or_else(|| Some(Number::Float(float()?.into())))
}

/// Whether a token is a number like `0.1`, which is a `double` only where the device has those.
pub(crate) fn is_unsuffixed_float(word: &str) -> bool {
    starts_number(word)
        && word.ends_with(|last: char| last.is_ascii_digit() || last == '.')
        && literal(word).is_none()
}

fn starts_number(word: &str) -> bool {
    word.trim_start_matches('.').starts_with(|first: char| first.is_ascii_digit())
}
