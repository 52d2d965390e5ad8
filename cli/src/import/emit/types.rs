//! How a type is spelled in Rust.

use super::Emitter;
use crate::import::model::{Id, Ty};

impl Emitter<'_> {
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
