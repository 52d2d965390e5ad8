//! Which types' associated constants a module exports, and what their C names start with.

use std::collections::HashMap;

use proc_macro2::Ident;
use syn::Result;

use super::item::{Item, Kind};
use crate::derive::NEWTYPE;
use crate::errors::Errors;
use crate::options::Options;

#[derive(Clone, PartialEq)]
pub(super) enum Prefix {
    Known(String),
    /// It depends on a `cfg`.
    Varies,
    /// The type is declared elsewhere, or is an alias.
    UnknownType,
    NotExported,
}

/// The types that a module declares.
pub(super) struct Owners(HashMap<String, Prefix>);

impl Owners {
    pub(super) fn of(items: &[Item]) -> Self {
        let mut owners = HashMap::new();
        for item in items {
            if let Kind::Type { ident, is_generic } = &item.kind {
                let prefix = if *is_generic { Prefix::NotExported } else { prefix_of(item, ident) };
                let earlier = owners.entry(ident.to_string()).or_insert_with(|| prefix.clone());
                if *earlier != prefix {
                    *earlier = Prefix::Varies;
                }
            }
        }
        Self(owners)
    }

    /// The prefix in an `impl` of the type of this name, or of a generic type.
    pub(super) fn prefix(&self, name: Option<&Ident>) -> Prefix {
        let known =
            |name: &Ident| self.0.get(&name.to_string()).cloned().unwrap_or(Prefix::UnknownType);
        name.map_or(Prefix::NotExported, known)
    }
}

fn prefix_of(item: &Item, ident: &Ident) -> Prefix {
    let has = |name, word| item.attributes.iter().any(|attribute| attribute.lists(name, word));
    if !item.is_public()
        || has("skc", "skip")
        || !(has("repr", "transparent") || has("cfg_attr", "transparent"))
    {
        Prefix::NotExported
    } else if has("cfg_attr", "skc") {
        Prefix::Varies
    } else {
        // The derive reports any mistakes in these.
        Prefix::Known(
            Options::parse(&item.attributes, &NEWTYPE, &mut Errors::default()).type_prefix(ident),
        )
    }
}

impl Prefix {
    /// What a constant's name starts with, or why that cannot be told.
    pub(super) fn text(&self, constant: &Ident, options: &Options) -> Result<&str> {
        let refusal = match self {
            Self::Known(text) => return Ok(text),
            Self::Varies if options.has("name") => return Ok(""),
            Self::Varies => {
                "this type's prefix depends on a `cfg`; give the constant `#[skc(name = \"...\")]`"
            }
            Self::UnknownType | Self::NotExported => {
                "`#[module]` cannot see this constant's type; move the `impl` to the type's own \
                 module and name, or mark it `#[skc(skip)]`"
            }
        };
        Err(syn::Error::new(constant.span(), refusal))
    }
}
