//! Computes a formula as rustc will.

use skc_types::__private::Scalar;

use super::tree::{Formula, Id, Number};

/// The type that a formula computes in. Each constant in it is cast to that type.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Domain {
    /// `usize` in Rust and `int` in C, so each step must fit both.
    Length,
    Of(Scalar),
}

type Values<'a> = &'a dyn Fn(Id) -> Option<Number>;

impl Formula {
    /// The value, unless rustc would refuse a step.
    pub(crate) fn value(&self, domain: Domain, of: Values<'_>) -> Option<Number> {
        match domain {
            Domain::Of(Scalar::Half | Scalar::Double) => None,
            Domain::Of(Scalar::Float) => Some(Number::Float(self.float(of)?.into())),
            Domain::Of(scalar) => self.integer(scalar, i128::MIN, of).map(Number::Integer),
            Domain::Length => self.integer(Scalar::Int, 0, of).map(Number::Integer),
        }
    }

    fn integer(&self, ty: Scalar, least: i128, of: Values<'_>) -> Option<i128> {
        let step = |formula: &Self| formula.integer(ty, least, of);
        let wrap = |value: i128| ty.integer(value as u64);
        let value = match self {
            Self::Literal { number: Number::Integer(value), .. } => *value,
            Self::Literal { .. } => return None,
            Self::Constant(id) => match of(*id)? {
                Number::Integer(value) if least == 0 => value,
                Number::Integer(value) => wrap(value),
                Number::Float(_) => return None,
            },
            Self::Negation(inner) if ty.is_signed_integer() && least < 0 => -step(inner)?,
            Self::Negation(_) => return None,
            Self::Cast { to_float: true, .. } => return None,
            Self::Cast { inner, .. } => step(inner)?,
            Self::Complement(inner) => wrap(!step(inner)?),
            Self::Binary(left, symbol @ ("<<" | ">>"), right) => {
                // Where no constant gives the count a type, rustc computes it as an `i32`.
                let is_typed = right.is_plain_number() || right.starts_with_constant();
                let count = if is_typed { step(right) } else { right.agreed(ty, least, of) };
                let count = count.filter(|count| (0..8 * ty.size() as i128).contains(count))?;
                let shifted =
                    if *symbol == "<<" { step(left)? << count } else { step(left)? >> count };
                if least == 0 { shifted } else { wrap(shifted) }
            }
            Self::Binary(left, symbol, right) => {
                let (left, right) = (step(left)?, step(right)?);
                match *symbol {
                    "+" => left + right,
                    "-" => left - right,
                    "*" => left.checked_mul(right)?,
                    "/" => left.checked_div(right)?,
                    "%" => left.checked_rem(right).filter(|_| right != -1)?,
                    "&" => left & right,
                    "^" => left ^ right,
                    _ => left | right,
                }
            }
        };
        (value >= least && wrap(value) == value).then_some(value)
    }

    fn starts_with_constant(&self) -> bool {
        match self.without_casts() {
            Self::Binary(left, ..) => left.starts_with_constant(),
            other => matches!(other, Self::Constant(_)),
        }
    }

    /// The value, if it is the same in `ty` and in `i32`. A shift inside it is not followed.
    fn agreed(&self, ty: Scalar, least: i128, of: Values<'_>) -> Option<i128> {
        if self.has_shift() {
            return None;
        }
        self.integer(ty, least, of)
            .filter(|&it| Some(it) == self.integer(Scalar::Int, i128::MIN, of))
    }

    fn has_shift(&self) -> bool {
        match self {
            Self::Literal { .. } | Self::Constant(_) => false,
            Self::Negation(inner) | Self::Complement(inner) | Self::Cast { inner, .. } => {
                inner.has_shift()
            }
            Self::Binary(left, symbol, right) => {
                matches!(*symbol, "<<" | ">>") || left.has_shift() || right.has_shift()
            }
        }
    }

    /// Whether C computes it as an integer.
    fn is_integer(&self, of: Values<'_>) -> bool {
        match self {
            Self::Literal { number, .. } => matches!(number, Number::Integer(_)),
            Self::Constant(id) => matches!(of(*id), Some(Number::Integer(_))),
            Self::Negation(inner) | Self::Complement(inner) => inner.is_integer(of),
            Self::Binary(left, _, right) => left.is_integer(of) && right.is_integer(of),
            Self::Cast { to_float, .. } => !to_float,
        }
    }

    fn float(&self, of: Values<'_>) -> Option<f32> {
        let narrow = |number| match number {
            Number::Integer(integer) => integer as f32,
            Number::Float(float) => float as f32,
        };
        let value = match self {
            Self::Literal { number, .. } => narrow(*number),
            Self::Constant(id) => narrow(of(*id)?),
            Self::Negation(inner) => -inner.float(of)?,
            // C drops a fraction in these two. Even if there is none, an edit could make one.
            Self::Cast { to_float: false, inner } if !inner.is_integer(of) => return None,
            Self::Binary(_, "/", _) if self.is_integer(of) => return None,
            Self::Cast { inner, .. } => inner.float(of)?,
            Self::Binary(left, "+", right) => left.float(of)? + right.float(of)?,
            Self::Binary(left, "-", right) => left.float(of)? - right.float(of)?,
            Self::Binary(left, "*", right) => left.float(of)? * right.float(of)?,
            Self::Binary(left, "/", right) => left.float(of)? / right.float(of)?,
            Self::Complement(_) | Self::Binary(..) => return None,
        };
        // The bits of a computed NaN are the compiler's choice.
        (!value.is_nan()).then_some(value)
    }
}
