//! Arithmetic that means the same in C and in Rust, so that `keys[FAN + 1]` can keep its wording.
//!
//! A formula is never trusted: it is used only where it gives the value that clang computed.

/// A place in the list of items: macros first, then declarations. A record comes after the
/// records that it holds.
pub(super) type Id = usize;

/// Longer formulas are written as their value.
const MAX_TOKENS: usize = 32;

#[derive(Clone, PartialEq)]
pub(super) enum Formula {
    Number(i32),
    Constant(Id),
    Binary(Box<Formula>, char, Box<Formula>),
}

impl Formula {
    /// Reads `+ - * / %` over decimal numbers and at least one of the constants that `find` knows.
    pub(super) fn parse(tokens: &[&[u8]], find: &dyn Fn(&[u8]) -> Option<Id>) -> Option<Self> {
        if tokens.len() > MAX_TOKENS {
            return None;
        }
        let mut rest = tokens;
        let formula = Self::binary(&mut rest, 0, find)?;
        (rest.is_empty() && !formula.constants().is_empty()).then_some(formula)
    }

    fn binary(rest: &mut &[&[u8]], above: u8, find: &dyn Fn(&[u8]) -> Option<Id>) -> Option<Self> {
        let mut left = match *rest.split_off_first()? {
            b"(" => {
                let inner = Self::binary(rest, 0, find)?;
                (*rest.split_off_first()? == b")").then_some(inner)?
            }
            digits @ [b'1'..=b'9', ..] => Self::Number(str::from_utf8(digits).ok()?.parse().ok()?),
            name => Self::Constant(find(name)?),
        };
        while let Some(&&[symbol]) = rest.first()
            && precedence(symbol.into()) > above
        {
            rest.split_off_first();
            let right = Self::binary(rest, precedence(symbol.into()), find)?;
            left = Self::Binary(left.into(), symbol.into(), right.into());
        }
        Some(left)
    }

    pub(super) fn constants(&self) -> Vec<Id> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Constant(id) => vec![*id],
            Self::Binary(left, _, right) => [left.constants(), right.constants()].concat(),
        }
    }

    /// The value, if each step stays within what both `i32` and `usize` can hold.
    pub(super) fn value(&self, of: &dyn Fn(Id) -> Option<i128>) -> Option<i32> {
        let value = match self {
            Self::Number(number) => *number,
            Self::Constant(id) => of(*id)?.try_into().ok()?,
            Self::Binary(left, symbol, right) => {
                let (left, right) = (left.value(of)?, right.value(of)?);
                match symbol {
                    '+' => left.checked_add(right),
                    '-' => left.checked_sub(right),
                    '*' => left.checked_mul(right),
                    '/' => left.checked_div(right),
                    _ => left.checked_rem(right),
                }?
            }
        };
        (value >= 0).then_some(value)
    }

    /// Writes it with no more parentheses than it needs.
    pub(super) fn spell(&self, name: &dyn Fn(Id) -> String) -> String {
        let operand = |formula: &Self, least: u8| match formula {
            Self::Binary(_, symbol, _) if precedence(*symbol) < least => {
                format!("({})", formula.spell(name))
            }
            _ => formula.spell(name),
        };
        match self {
            Self::Number(number) => number.to_string(),
            Self::Constant(id) => name(*id),
            Self::Binary(left, symbol, right) => {
                let level = precedence(*symbol);
                format!("{} {symbol} {}", operand(left, level), operand(right, level + 1))
            }
        }
    }
}

fn precedence(symbol: char) -> u8 {
    match symbol {
        '+' | '-' => 1,
        '*' | '/' | '%' => 2,
        _ => 0,
    }
}

#[test]
fn a_formula_keeps_its_meaning_or_is_given_up() {
    for (c, rust) in [
        ("( ( N ) + 19 ) / 20 * 20", Some(("(N + 19) / 20 * 20", 20))),
        ("100 - ( N - 1 ) - 2", Some(("100 - (N - 1) - 2", 93))),
        ("2 * ( N % 4 )", Some(("2 * (N % 4)", 4))),
        ("1 - N + 10", None),
        ("N / ( N - 6 )", None),
        ("N * 2147483647", None),
        ("N + 010", None),
        ("N << 1", None),
        ("( N", None),
        ("4", None),
    ] {
        let tokens: Vec<_> = c.split(' ').map(str::as_bytes).collect();
        let read =
            Formula::parse(&tokens, &|name| (name == b"N").then_some(0)).and_then(|formula| {
                Some((formula.spell(&|_| "N".into()), formula.value(&|_| Some(6))?))
            });
        assert_eq!(read, rust.map(|(text, value)| (text.to_owned(), value)), "{c}");
    }
}
