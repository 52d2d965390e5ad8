//! Which types' associated constants a module exports, and what their C names start with.

use std::collections::HashMap;

use proc_macro2::{Ident, Span};
use syn::{Attribute, Item, ItemImpl, ItemStruct, Meta, Visibility};

use crate::attributes::{self, is_skc};
use crate::errors::Errors;
use crate::fragments::last_segment;
use crate::module::ast::Prefix;
use crate::name::unraw;
use crate::options::{self, Options, place};
use crate::repr::Repr;

pub(super) struct Owners {
    /// The types that a module declares, each with a prefix if its constants are exported.
    prefixes: HashMap<String, Option<Prefix>>,
    /// Those that are marked `c_enum`, and where.
    c_enums: HashMap<String, Span>,
}

impl Owners {
    pub(super) fn of(items: &[Item]) -> Self {
        let (mut prefixes, mut c_enums) = (HashMap::new(), HashMap::new());
        for item in items {
            let (ident, prefix) = match item {
                Item::Struct(item) => (&item.ident, prefix_of(item)),
                Item::Enum(item) => (&item.ident, None),
                Item::Union(item) => (&item.ident, None),
                _ => continue,
            };
            if let (Item::Struct(item), Some(_)) = (item, &prefix) {
                c_enums.extend(own_options(&item.attrs).c_enum.map(|span| (unraw(ident), span)));
            }
            // Under different `cfg`s, a name may be declared more than once.
            let earlier = prefixes.entry(unraw(ident)).or_insert_with(|| prefix.clone());
            if *earlier != prefix {
                *earlier = Some(Prefix::Varies);
            }
        }
        Self { prefixes, c_enums }
    }

    pub(super) fn c_enum(&self, ident: &Ident) -> Option<Span> {
        self.c_enums.get(&unraw(ident)).copied()
    }

    /// The type of an `impl` and its prefix, unless the constants in it stay on the host.
    pub(super) fn find(&self, block: &ItemImpl) -> Option<(Ident, Prefix)> {
        let owner = last_segment(&block.self_ty).filter(|owner| owner.arguments.is_none())?;
        let prefix = match self.prefixes.get(&unraw(&owner.ident)) {
            Some(declared_here) => declared_here.clone()?,
            None => Prefix::UnknownType,
        };
        Some((owner.ident.clone(), prefix))
    }
}

/// `pub(crate)` counts, or following the `unreachable_pub` lint would empty the header.
pub(super) fn is_public(visibility: &Visibility) -> bool {
    !matches!(visibility, Visibility::Inherited)
}

/// Reads a type's options, and ignores mistakes in them, which the derive reports.
pub(super) fn own_options(attributes: &[Attribute]) -> Options {
    options::parse(attributes, place::TYPE_IN_MODULE, &mut Errors::default())
}

/// What the names of a struct's constants start with. Only an exported newtype has a prefix.
fn prefix_of(ItemStruct { attrs, vis, ident, generics, .. }: &ItemStruct) -> Option<Prefix> {
    let is_transparent = |meta: &Meta| Repr::parse([meta]).is_transparent;
    let is_newtype = attrs.iter().any(|it| attributes::may_apply(it, &is_transparent));
    if !is_newtype || !is_public(vis) || !generics.params.is_empty() {
        return None;
    }
    let options = own_options(attrs);
    if options.skip.is_some() {
        None
    } else if attrs.iter().any(|attribute| attributes::carries(&attribute.meta, &is_skc)) {
        Some(Prefix::Varies)
    } else {
        Some(Prefix::Known(options.type_prefix(ident)))
    }
}
