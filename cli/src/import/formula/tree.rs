//! Formulas and their values.

/// A place in the list of items: macros first, then declarations. A record comes after the
/// records that it holds.
pub(crate) type Id = usize;

/// The binary operators, from the loosest to the tightest. C and Rust agree on the order.
const LEVELS: [&[&str]; 6] = [&["|"], &["^"], &["&"], &["<<", ">>"], &["+", "-"], &["*", "/", "%"]];

#[derive(Clone, Copy)]
pub(crate) enum Number {
    Integer(i128),
    Float(f64),
}

#[derive(Clone, PartialEq)]
pub(crate) enum Formula {
    Literal {
        number: Number,
        is_hexadecimal: bool,
    },
    Constant(Id),
    Negation(Box<Formula>),
    Complement(Box<Formula>),
    Binary(Box<Formula>, &'static str, Box<Formula>),
    /// Rust writes no cast, since it computes in one type throughout. C's tells how C computed.
    Cast {
        to_float: bool,
        inner: Box<Formula>,
    },
}

impl Formula {
    pub(crate) fn constants(&self) -> Vec<Id> {
        match self {
            Self::Literal { .. } => Vec::new(),
            Self::Constant(id) => vec![*id],
            Self::Negation(inner) | Self::Complement(inner) | Self::Cast { inner, .. } => {
                inner.constants()
            }
            Self::Binary(left, _, right) => [left.constants(), right.constants()].concat(),
        }
    }

    /// Whether it says no more than its value does.
    pub(crate) fn is_plain_number(&self) -> bool {
        match self.without_casts() {
            Self::Negation(inner) => inner.is_plain_number(),
            other => matches!(other, Self::Literal { .. }),
        }
    }

    /// What is left when the casts in front are taken off.
    pub(crate) fn without_casts(&self) -> &Self {
        if let Self::Cast { inner, .. } = self { inner.without_casts() } else { self }
    }
}

/// A binary operator, and how tightly it binds, from 1 up.
pub(super) fn operator(word: &str) -> Option<(&'static str, usize)> {
    let mut levels = LEVELS.iter().zip(1..);
    levels.find_map(|(all, level)| Some((*all.iter().find(|it| **it == word)?, level)))
}

/// Floats are equal if their bits are, which tells the two zeros apart.
impl PartialEq for Number {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Integer(a), Self::Integer(b)) => a == b,
            (Self::Float(a), Self::Float(b)) => a.to_bits() == b.to_bits(),
            _ => false,
        }
    }
}
