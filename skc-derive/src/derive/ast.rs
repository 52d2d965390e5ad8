//! What the derive knows of an item.

use proc_macro2::{Ident, Span};
use syn::{Expr, Generics, Type, Visibility};

use crate::name::CName;
use crate::options::Options;
use crate::repr::Repr;

pub(super) struct Input {
    pub(super) visibility: Visibility,
    pub(super) ident: Ident,
    pub(super) name: CName,
    pub(super) options: Options,
    pub(super) repr: Repr,
    pub(super) generics: Generics,
    pub(super) body: Body,
    /// Whether it, or a part of it, is deprecated or may use what is.
    pub(super) allows_deprecated: bool,
}

pub(super) enum Body {
    Struct(Vec<Field>),
    Union(Vec<Field>),
    /// A `repr(transparent)` struct.
    Newtype(Vec<Field>),
    Enum(Vec<Variant>),
}

pub(super) struct Field {
    /// Absent in a tuple.
    pub(super) ident: Option<Ident>,
    pub(super) span: Span,
    pub(super) name: CName,
    pub(super) options: Options,
    pub(super) ty: Type,
}

pub(super) struct Variant {
    pub(super) ident: Ident,
    /// The C name of its tag value.
    pub(super) constant: CName,
    pub(super) options: Options,
    /// Absent in a unit variant.
    pub(super) fields: Option<Vec<Field>>,
    pub(super) discriminant: Option<Expr>,
}

impl Input {
    pub(super) fn is_generic(&self) -> bool {
        !self.generics.params.is_empty()
    }
}

impl Body {
    pub(super) fn fields(&self) -> Vec<&Field> {
        match self {
            Self::Struct(fields) | Self::Union(fields) | Self::Newtype(fields) => {
                fields.iter().collect()
            }
            Self::Enum(variants) => variants.iter().flat_map(Variant::fields).collect(),
        }
    }
}

impl Variant {
    pub(super) fn fields(&self) -> &[Field] {
        self.fields.as_deref().unwrap_or_default()
    }
}
