//! A header's definitions as any language of C's family sees them: in dependency order, and under
//! names that do not clash. How each language spells them, and what it refuses, is in `header`.

mod body;
mod clashes;
mod collect;
mod datum;
mod hashing;
mod naming;
mod types;

use std::borrow::Cow;
use std::collections::BTreeMap;

use skc_core::__private::{Export, Item, Kernel, Kind, Newtype, Tag, Type, Value};
use skc_names::{bit_field_functions, bit_field_macros};

pub(crate) use body::is_bare;
pub use body::{Body, Leaf, Member, Shape};
pub(crate) use datum::{Datum, Parts, hash_value, holds_3_vector, zero_padded};
pub use datum::{data_runs, is_macro};
pub(crate) use hashing::QuickHasher;
pub use hashing::TypeMap;
pub use naming::flag_macro;
pub use skc_names::MAX_DEPTH;
pub use types::{innermost, underlying};

use crate::Error;

#[derive(Default)]
pub struct Model {
    pub definitions: Vec<Definition>,
    /// The scalars and vectors that they are made of, by size and then by fingerprint.
    pub(crate) built_ins: BTreeMap<(usize, u64), &'static Type>,
    /// Whether an alias names some instance of a generic type.
    pub(crate) renames_instances: bool,
    /// Where each type is in `definitions`.
    positions: TypeMap<usize>,
}

pub enum Definition {
    Type(Named),
    Alias(&'static Item, &'static Type),
    Constant(&'static Item, Value),
    Kernel(&'static Kernel),
}

/// A struct, a union, an enum or a newtype, with the names that it has in this header.
pub struct Named {
    pub ty: &'static Type,
    /// Its own item, or that of the alias that names this instance of a generic type.
    pub item: &'static Item,
    pub name: Cow<'static, str>,
    pub docs: &'static str,
    /// Absent if it is a typedef of something else.
    pub body: Option<Body>,
    /// Whether a field or a parameter has the same name, and so hides it in C++ and in prototypes.
    pub(crate) is_hidden: bool,
}

impl Model {
    pub fn new(exports: &[Export]) -> Result<Self, Error> {
        let mut model = collect::collect(exports)?;
        clashes::check(&mut model)?;
        Ok(model)
    }

    /// The types that the header defines, each after those that it holds.
    pub fn types(&self) -> impl Iterator<Item = &Named> {
        self.definitions.iter().filter_map(|definition| match definition {
            Definition::Type(named) => Some(named),
            _ => None,
        })
    }

    pub fn named(&self, ty: &Type) -> Option<&Named> {
        match &self.definitions[*self.positions.get(&ty.id)?] {
            Definition::Type(named) => Some(named),
            _ => None,
        }
    }
}

impl Definition {
    pub(crate) fn docs(&self) -> &'static str {
        match self {
            Self::Type(named) => named.docs,
            Self::Alias(item, _) | Self::Constant(item, _) => item.docs,
            Self::Kernel(kernel) => kernel.item.docs,
        }
    }

    /// The C names that it takes, other than a tag.
    pub(crate) fn names(&self) -> Vec<Cow<'_, str>> {
        let named = match self {
            Self::Type(named) => named,
            Self::Alias(item, _) | Self::Constant(item, _) => return vec![item.name.into()],
            Self::Kernel(kernel) => return vec![kernel.item.name.into()],
        };
        let mut names = Vec::from_iter(named.has_typedef().then(|| Cow::from(&*named.name)));
        match &named.ty.kind {
            Kind::Enum(enumeration) => {
                names.extend(enumeration.variants.iter().map(|variant| variant.constant.into()));
            }
            Kind::Newtype(newtype) => {
                names.extend(newtype.flags().map(|flag| flag_macro(newtype, &flag).into()));
                for field in newtype.bit_fields {
                    names.extend(bit_field_macros(newtype.prefix, field.name).map(Cow::from));
                    names.extend(bit_field_functions(&named.name, field.name).map(Cow::from));
                }
            }
            _ => {}
        }
        names
    }
}

impl Named {
    /// `struct`, `union` or `enum`, and the tag, unless it is a typedef of something else.
    pub fn tag(&self) -> Option<(&'static str, &str)> {
        let keyword = self.body.as_ref().map(Body::keyword).or(self.c_enum().map(|_| "enum"))?;
        Some((keyword, if let Tag::Other(tag) = self.item.tag { tag } else { &self.name }))
    }

    pub(crate) fn c_enum(&self) -> Option<&'static Newtype> {
        match &self.ty.kind {
            Kind::Newtype(newtype) if newtype.is_c_enum => Some(newtype),
            _ => None,
        }
    }

    pub(crate) fn is_renamed(&self) -> bool {
        self.ty.item().is_some_and(|own| own.hash != self.item.hash)
    }

    pub fn has_typedef(&self) -> bool {
        self.tag().is_none() || !matches!(self.item.tag, Tag::Only)
    }
}

fn rust_path(item: &Item) -> String {
    format!("{}::{}", item.rust_module, item.rust_name)
}

pub(crate) fn unsupported(item: &Item, reason: impl Into<String>) -> Error {
    Error::Unsupported { item: rust_path(item), reason: reason.into() }
}
