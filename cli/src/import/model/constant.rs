//! Constants and their values.

use super::ty::Ty;
use crate::import::formula::{Formula, Id, Number};

pub(crate) struct Constant {
    pub(crate) ty: Ty,
    pub(crate) value: Value,
    pub(crate) form: Form,
    pub(crate) is_hexadecimal: bool,
    /// The enum that it is an enumerator of.
    pub(crate) owner: Option<Id>,
}

/// What a constant is in C.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Form {
    Macro,
    /// A macro for one number like `0.1`.
    Unsuffixed,
    Enumerator,
    Variable,
}

#[derive(Clone, PartialEq)]
pub(crate) enum Value {
    Number(Number),
    /// A number, and how C wrote it.
    Computed(Number, Formula),
    /// The lanes, the elements or the fields.
    List(Vec<Value>),
}

impl Value {
    pub(crate) fn number(&self) -> Option<Number> {
        if let Self::Number(number) | Self::Computed(number, _) = self {
            Some(*number)
        } else {
            None
        }
    }

    /// The same value with a formula for it, if it is a scalar.
    pub(crate) fn worded(self, formula: Option<Formula>) -> Self {
        self.number().zip(formula).map_or(self, |(number, formula)| Self::Computed(number, formula))
    }

    pub(crate) fn formulas(&self) -> Vec<&Formula> {
        match self {
            Self::Number(_) => Vec::new(),
            Self::Computed(_, formula) => vec![formula],
            Self::List(values) => values.iter().flat_map(Self::formulas).collect(),
        }
    }
}
