//! What each part of the module is written from, and how it spells a type.

use std::collections::HashMap;

use crate::import::formula::{Domain, Formula};
use crate::import::model::{Id, Item, Name, Tag, Ty};

pub(super) struct Emitter<'a> {
    pub(super) items: &'a [Item],
    /// The associated constants of each enum.
    pub(super) enumerators: HashMap<Id, Vec<&'a Item>>,
}

/// The option that keeps a C name, if it is not the Rust name.
pub(super) fn rename(name: &Name) -> Option<String> {
    (name.c != name.rust).then(|| format!("name = \"{}\"", name.c))
}

/// A type that C cannot name is skipped, so that no check looks for the name that it gets.
pub(super) fn tag_option(tag: &Tag) -> Option<String> {
    match tag {
        Tag::Same | Tag::Missing => None,
        Tag::Other(tag) => Some(format!("tag = \"{tag}\"")),
        Tag::Only => Some("tag_only".into()),
        Tag::Unnamed | Tag::Anonymous => Some("skip".into()),
    }
}

impl<'a> Emitter<'a> {
    pub(super) fn new(items: &'a [Item]) -> Self {
        let mut enumerators = HashMap::<_, Vec<_>>::new();
        for item in items {
            if let Some(owner) = item.constant().and_then(|constant| constant.owner) {
                enumerators.entry(owner).or_default().push(item);
            }
        }
        Self { items, enumerators }
    }

    pub(super) fn emitted(&self) -> impl Iterator<Item = (Id, &'a Item)> + use<'a> {
        self.items.iter().enumerate().filter(|(_, item)| !item.name.rust.is_empty())
    }

    /// The name of an item, unless it is left out.
    pub(super) fn name(&self, id: Id) -> Option<String> {
        Some(self.items[id].name.rust.clone()).filter(|name| !name.is_empty())
    }

    pub(super) fn ty(&self, ty: &Ty) -> String {
        match ty {
            Ty::Bool => "skc_bool".into(),
            Ty::Scalar(scalar) => format!("skc_{}", scalar.name()),
            Ty::Vector(lane, width) => format!("skc_{}{width}", lane.name()),
            Ty::PackedVector(lane) => format!("skc_packed_{}3", lane.name()),
            Ty::Atomic(name, _) => format!("skc_{name}"),
            Ty::Void => "c_void".into(),
            Ty::Length => "usize".into(),
            Ty::Array(element, len, formula) => {
                format!("[{}; {}]", self.ty(element), self.length(*len, formula))
            }
            Ty::Record(id) => self.items[*id].name.rust.clone(),
            Ty::Enum(id, scalar) => self.name(*id).unwrap_or_else(|| self.ty(&Ty::Scalar(*scalar))),
            Ty::Alias(id, ty) => self.name(*id).unwrap_or_else(|| self.ty(ty)),
        }
    }

    pub(super) fn length(&self, len: usize, formula: &Option<Formula>) -> String {
        formula
            .as_ref()
            .map_or_else(|| len.to_string(), |it| self.formula(it, Domain::Length, None))
    }

    /// `within` is the enum in whose `impl` the formula stands.
    pub(super) fn formula(&self, formula: &Formula, domain: Domain, within: Option<Id>) -> String {
        formula.spell(domain, &|id| self.operand(id, domain, within))
    }

    /// How code in the module refers to a constant.
    pub(super) fn path(&self, id: Id, within: Option<Id>) -> String {
        let name = &self.items[id].name.rust;
        match self.items[id].constant().and_then(|constant| constant.owner) {
            Some(owner) if Some(owner) == within => format!("Self::{name}"),
            Some(owner) => format!("{}::{name}", self.items[owner].name.rust),
            None => name.clone(),
        }
    }

    /// A constant as a number of the type that a formula computes in.
    fn operand(&self, id: Id, wanted: Domain, within: Option<Id>) -> String {
        let ty = self.items[id].constant().map(|constant| constant.ty.resolved());
        let is_wrapped = matches!(ty, Some(Ty::Enum(id, _)) if self.items[*id].is_kept());
        let value = self.path(id, within) + if is_wrapped { ".0" } else { "" };
        match wanted {
            _ if ty.and_then(Ty::domain) == Some(wanted) => value,
            Domain::Length => format!("{value} as {}", self.ty(&Ty::Length)),
            Domain::Of(scalar) => format!("{value} as {}", self.ty(&Ty::Scalar(scalar))),
        }
    }
}
