//! What each part of the module is written from, and how it spells a type.

use std::collections::HashMap;

use crate::import::model::{Id, Item, Name, Ty};

pub(super) struct Emitter<'a> {
    pub(super) items: &'a [Item],
    /// The associated constants of each enum.
    pub(super) enumerators: HashMap<Id, Vec<&'a Item>>,
}

/// The option that keeps a C name, if it is not the Rust name.
pub(super) fn rename(name: &Name) -> Option<String> {
    (name.c != name.rust).then(|| format!("name = \"{}\"", name.c))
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
            Ty::Length => "usize".into(),
            Ty::Array(element, len, None) => format!("[{}; {len}]", self.ty(element)),
            Ty::Array(element, _, Some(formula)) => {
                format!(
                    "[{}; {}]",
                    self.ty(element),
                    formula.spell(&|id| self.operand(id, &Ty::Length))
                )
            }
            Ty::Record(id) => self.items[*id].name.rust.clone(),
            Ty::Enum(id, scalar) => self.name(*id).unwrap_or_else(|| self.ty(&Ty::Scalar(*scalar))),
            Ty::Alias(id, ty) => self.name(*id).unwrap_or_else(|| self.ty(ty)),
        }
    }

    /// An integer constant as a value of the type `wanted`.
    pub(super) fn operand(&self, id: Id, wanted: &Ty) -> String {
        let name = self.items[id].name.rust.clone();
        let Some(constant) = self.items[id].constant() else { return name };
        let owner = constant.owner.and_then(|owner| self.name(owner));
        let path = owner.map_or(name.clone(), |owner| format!("{owner}::{name}"));
        let (value, ty) = match *constant.ty.resolved() {
            Ty::Bool => (path + ".get()", Ty::Bool),
            Ty::Enum(id, scalar) if self.items[id].is_kept() => (path + ".0", Ty::Scalar(scalar)),
            Ty::Enum(_, scalar) => (path, Ty::Scalar(scalar)),
            ref other => (path, other.clone()),
        };
        if ty == *wanted { value } else { format!("{value} as {}", self.ty(wanted)) }
    }
}
