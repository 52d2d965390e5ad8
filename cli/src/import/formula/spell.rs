//! Writes a formula in Rust.

use skc_types::__private::Scalar;

use super::evaluate::Domain;
use super::tree::{Formula, Id, Number, operator};

impl Formula {
    /// `name` gives a constant as a value of the domain's type, with a cast if it needs one.
    pub(crate) fn spell(&self, domain: Domain, name: &dyn Fn(Id) -> String) -> String {
        let operand = |inner: &Self, needs_parentheses: bool| {
            let text = inner.spell(domain, name);
            if needs_parentheses { format!("({text})") } else { text }
        };
        // Rust would read `as T <<` as the start of generic arguments, and `-a as T` as a cast of `-a`.
        let is_cast = |inner: &Self| matches!(inner.without_casts(), Self::Constant(id) if name(*id).contains(" as "));
        let is_compound = |inner: &Self| {
            is_cast(inner) || matches!(inner.without_casts(), Self::Binary(..) | Self::Negation(_))
        };
        match self {
            Self::Literal { number, .. } if domain == Domain::Of(Scalar::Float) => match number {
                Number::Integer(integer) => format!("{:?}", *integer as f32),
                Number::Float(float) => format!("{:?}", *float as f32),
            },
            Self::Literal { number: Number::Integer(it), is_hexadecimal: true } => {
                format!("{it:#X}")
            }
            Self::Literal { number: Number::Integer(it), .. } => it.to_string(),
            Self::Literal { number: Number::Float(it), .. } => format!("{it:?}"),
            Self::Constant(id) => name(*id),
            Self::Cast { inner, .. } => inner.spell(domain, name),
            Self::Negation(inner) => format!("-{}", operand(inner, is_compound(inner))),
            Self::Complement(inner) => format!("!{}", operand(inner, is_compound(inner))),
            Self::Binary(left, symbol, right) => {
                let is_misread = *symbol == "<<" && is_cast(left);
                let left = operand(left, is_misread || left.stands_apart(symbol, false));
                format!("{left} {symbol} {}", operand(right, right.stands_apart(symbol, true)))
            }
        }
    }

    /// Whether it takes parentheses as an operand: for the compiler, or among bit operators for
    /// the reader.
    fn stands_apart(&self, outer: &str, is_right: bool) -> bool {
        let Self::Binary(_, inner, _) = self.without_casts() else { return false };
        let level = |symbol| operator(symbol).map(|(_, level)| level);
        match outer {
            "<<" | ">>" => true,
            "&" | "^" | "|" => is_right || *inner != outer,
            _ => level(inner) < level(outer) || is_right && level(inner) == level(outer),
        }
    }
}
