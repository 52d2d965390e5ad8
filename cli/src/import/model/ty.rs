//! Types, as a field, a parameter or a constant refers to them.

use skc_types::__private::Scalar;

use crate::import::formula::{Domain, Formula, Id};

/// The built-in types that are as wide as a device's addresses, and so have no [`Ty`].
pub(crate) const ADDRESS_SIZED: [&str; 4] = ["size_t", "ptrdiff_t", "intptr_t", "uintptr_t"];

#[derive(Clone, PartialEq)]
pub(crate) enum Ty {
    Bool,
    Scalar(Scalar),
    Vector(Scalar, usize),
    /// A struct of three lanes that skc's own headers define, such as `skc_packed_float3`.
    PackedVector(Scalar),
    /// One of OpenCL 2's atomic types, with its name and what it holds.
    Atomic(&'static str, Scalar),
    /// Only a kernel's pointer has it.
    Void,
    /// An `int` constant that measures arrays. It is `usize` in Rust and stays an `int` in C.
    Length,
    Array(Box<Ty>, usize, Option<Formula>),
    Record(Id),
    /// This and the next carry the type that takes their place if their item is left out.
    Enum(Id, Scalar),
    Alias(Id, Box<Ty>),
}

impl Ty {
    /// The type behind an alias.
    pub(crate) fn resolved(&self) -> &Self {
        match self {
            Self::Alias(_, ty) => ty.resolved(),
            _ => self,
        }
    }

    /// The type that a formula for a value of this type computes in.
    pub(crate) fn domain(&self) -> Option<Domain> {
        match *self.resolved() {
            Self::Scalar(scalar) | Self::Enum(_, scalar) => Some(Domain::Of(scalar)),
            Self::Length => Some(Domain::Length),
            _ => None,
        }
    }

    /// The formulas for the lengths of an array, from the outside in.
    pub(crate) fn length_formulas(&self) -> Vec<&Formula> {
        match self {
            Self::Array(element, _, formula) => {
                formula.iter().chain(element.length_formulas()).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The type behind all aliases and arrays.
    pub(crate) fn innermost(&self) -> &Self {
        match self {
            Self::Alias(_, ty) | Self::Array(ty, ..) => ty.innermost(),
            _ => self,
        }
    }
}
