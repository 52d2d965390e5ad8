//! Keeps the formulas that hold, and makes `usize` of the constants that measure arrays.

use skc_types::__private::Scalar::{Int, Long, Uint, Ulong};

use crate::import::formula::Formula;
use crate::import::model::{Constant, Item, Kind, Ty};

pub(super) fn settle(items: &mut [Item]) {
    let values: Vec<_> = items.iter().map(|item| item.constant()?.integer()).collect();
    let holds = |formula: &Formula, value| {
        formula.value(&|id| values[id]).is_some_and(|computed| Some(computed.into()) == value)
    };

    let mut lengths = Vec::new();
    for mut ty in items.iter_mut().flat_map(Item::types_mut) {
        while let Ty::Array(element, len, formula) = ty {
            formula.take_if(|formula| !holds(formula, Some(*len as i128)));
            lengths.extend(formula.iter().flat_map(Formula::constants));
            ty = element;
        }
    }
    for (id, item) in items.iter_mut().enumerate() {
        if let Kind::Constant(Constant { ty, formula, .. }) = &mut item.kind {
            let is_integer = matches!(ty, Ty::Scalar(Int | Uint | Long | Ulong));
            // Going by earlier constants alone rules out cycles.
            let looks_ahead =
                |formula: &Formula| formula.constants().iter().any(|&used| used >= id);
            formula.take_if(|formula| {
                !is_integer || looks_ahead(formula) || !holds(formula, values[id])
            });
        }
    }
    while let Some(id) = lengths.pop() {
        if let Kind::Constant(constant) = &mut items[id].kind
            && constant.ty == Ty::Scalar(Int)
        {
            constant.ty = Ty::Length;
            lengths.extend(constant.formula.iter().flat_map(Formula::constants));
        }
    }
}
