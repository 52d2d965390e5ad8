//! What the derive knows of an item.

use proc_macro2::{Ident, Span, TokenStream};

use super::bits::BitField;
use super::repr::Repr;
use crate::options::{CName, Options};
use crate::syntax::Generics;

pub(super) struct Input {
    pub(super) visibility: TokenStream,
    pub(super) ident: Ident,
    pub(super) name: CName,
    pub(super) options: Options,
    pub(super) repr: Repr,
    pub(super) generics: Generics,
    pub(super) body: Body,
}

pub(super) enum Body {
    Struct(Vec<Field>),
    Union(Vec<Field>),
    /// A `repr(transparent)` struct.
    Newtype(Vec<Field>, Vec<BitField>),
    Enum(Vec<Variant>),
}

pub(super) struct Field {
    /// Absent in a tuple.
    pub(super) ident: Option<Ident>,
    pub(super) span: Span,
    pub(super) name: CName,
    pub(super) options: Options,
    pub(super) ty: TokenStream,
}

pub(super) struct Variant {
    pub(super) ident: Ident,
    /// The C name of its tag value.
    pub(super) constant: CName,
    pub(super) options: Options,
    /// Absent in a unit variant.
    pub(super) fields: Option<Vec<Field>>,
    pub(super) discriminant: Option<TokenStream>,
}

impl Body {
    pub(super) fn fields(&self) -> Vec<&Field> {
        match self {
            Self::Struct(fields) | Self::Union(fields) | Self::Newtype(fields, _) => {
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
