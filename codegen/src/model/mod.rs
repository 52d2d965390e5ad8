//! A header's definitions as C sees them: in dependency order, named, and checked.
//!
//! Every refusal happens here, so the code that turns a [`Model`] into text cannot fail.
//! skc-kernels reads it too. It is not a stable interface.

mod body;
mod by_value;
mod clashes;
mod collect;
mod datum;
mod hashing;
mod spelling;

use std::borrow::Cow;

use skc_core::description::{Export, Item, Kernel, Kind, Tag, Type, Value};

pub(crate) use body::is_bare;
pub use body::{Body, Leaf, Member, Shape};
pub use by_value::obstacle_to_passing_by_value;
pub(crate) use datum::{Datum, Parts, holds_3_vector};
pub use datum::{data_runs, is_macro};
pub(crate) use hashing::QuickHasher;
pub use hashing::TypeMap;
pub use spelling::{bit_field_functions, bit_field_macros, flag_macro};
pub use spelling::{innermost, underlying};

use crate::Error;

/// How deep types may nest. It bounds every recursion over a model.
pub const MAX_DEPTH: usize = 256;

#[derive(Default)]
pub struct Model {
    pub definitions: Vec<Definition>,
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
    is_hidden: bool,
}

impl Model {
    pub fn new(exports: &[Export]) -> Result<Self, Error> {
        let mut model = collect::collect(exports)?;
        clashes::check(&mut model)?;
        for definition in &model.definitions {
            match definition {
                Definition::Constant(item, Value::Typed(ty, address)) => {
                    Datum::new(ty.get(), *address)
                        .check()
                        .map_err(|reason| unsupported(item, reason))?;
                }
                Definition::Kernel(kernel) => by_value::check(kernel)?,
                _ => {}
            }
        }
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
                    names.extend(bit_field_macros(newtype, field).map(Cow::from));
                    names.extend(bit_field_functions(named, field).map(Cow::from));
                }
            }
            _ => {}
        }
        names
    }
}

impl Named {
    /// `struct` or `union`, and the tag, if it has a body.
    pub fn tag(&self) -> Option<(&'static str, &str)> {
        let keyword = self.body.as_ref()?.keyword();
        Some((keyword, if let Tag::Other(tag) = self.item.tag { tag } else { &self.name }))
    }

    pub(crate) fn is_renamed(&self) -> bool {
        self.ty.item().is_some_and(|own| own.hash != self.item.hash)
    }

    pub fn has_typedef(&self) -> bool {
        self.body.is_none() || !matches!(self.item.tag, Tag::Only)
    }
}

fn rust_path(item: &Item) -> String {
    format!("{}::{}", item.rust_module, item.rust_name)
}

fn unsupported(item: &Item, reason: impl Into<String>) -> Error {
    Error::Unsupported { item: rust_path(item), reason: reason.into() }
}
