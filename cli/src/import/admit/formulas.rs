//! Keeps the formulas that hold, and makes `usize` of the constants that measure arrays.

use std::collections::HashSet;

use skc_types::__private::Scalar::{Double, Half, Int, Long};

use crate::import::formula::{Domain, Formula};
use crate::import::model::{Constant, Form, Id, Item, Kind, Number, Origin, Reason, Ty, Value};
use crate::import::text::Usage;

/// How many constants one may be computed through. rustc follows only so many.
const MAX_CHAIN: usize = 64;

/// Drops each formula that Rust would not compute as C does, or that names something left out.
/// A constant that loses its formula stays in C, where it has one.
pub(super) fn check(items: &mut [Item], usage: &Usage<'_>) {
    check_lengths(items);
    let mut chains = vec![0; items.len()];
    for id in 0..items.len() {
        if let Some(Constant { ty, value, .. }) = items[id].constant() {
            let (ty, mut value) = (ty.clone(), value.clone());
            let operands = value.formulas().into_iter().flat_map(Formula::constants);
            let chain = operands.map(|operand| chains[operand] + 1).max().unwrap_or(0);
            prune(&mut value, &ty, items, chain <= MAX_CHAIN);
            chains[id] = if value.formulas().is_empty() { 0 } else { chain };
            if let Kind::Constant(constant) = &mut items[id].kind {
                constant.value = value;
            }
            if let Err(reason) = check_constant(&items[id], items, usage) {
                items[id].leave_out(reason);
            }
        }
    }
}

fn prune(value: &mut Value, ty: &Ty, items: &[Item], is_allowed: bool) {
    match (&mut *value, ty.resolved()) {
        (Value::Computed(number, formula), ty)
            if !(is_allowed && holds(formula, ty, *number, items)) =>
        {
            *value = Value::Number(*number);
        }
        (Value::List(values), Ty::Array(element, ..)) => {
            values.iter_mut().for_each(|value| prune(value, element, items, is_allowed));
        }
        (Value::List(values), &Ty::PackedVector(lane)) => {
            values.iter_mut().for_each(|value| prune(value, &Ty::Scalar(lane), items, is_allowed));
        }
        (Value::List(values), Ty::Record(id)) => {
            let fields = items[*id].record().into_iter().flat_map(|record| &record.fields);
            fields
                .zip(values)
                .for_each(|(field, value)| prune(value, &field.ty, items, is_allowed));
        }
        _ => {}
    }
}

fn holds(formula: &Formula, ty: &Ty, expected: Number, items: &[Item]) -> bool {
    ty.domain().and_then(|domain| compute(formula, domain, items)) == Some(expected)
}

fn compute(formula: &Formula, domain: Domain, items: &[Item]) -> Option<Number> {
    // C would compute with a half or a double in its own precision.
    let is_operand =
        |it: &&Constant| !matches!(it.ty.domain(), None | Some(Domain::Of(Half | Double)));
    formula.value(domain, &|id| items[id].constant().filter(is_operand)?.value.number())
}

fn check_constant(item: &Item, items: &[Item], usage: &Usage<'_>) -> Result<(), Reason> {
    if item.constant().is_some_and(|constant| constant.form == Form::Enumerator) {
        return Ok(());
    }
    if let Some(name) = lost_operand(item, items) {
        return Err(format!("it is computed from `{name}`, and Rust could not keep that formula"));
    }
    if matches!(item.origin, Origin::Define(_)) && usage.computed.contains(&*item.name.c) {
        // The preprocessor computes in 64 bits, and reads what is no macro as 0.
        let agrees = match item.constant().map(|constant| &constant.value) {
            Some(Value::Computed(number, formula)) => {
                let is_macro = |id: Id| matches!(items[id].origin, Origin::Define(_));
                formula.constants().into_iter().all(is_macro)
                    && compute(formula, Domain::Of(Long), items) == Some(*number)
            }
            _ => false,
        };
        if !agrees {
            return Err(
                "an `#if` computes with it, and could get another value than code does".into()
            );
        }
    }
    Ok(())
}

/// A definition that the C computed an item from, and that none of its formulas names.
fn lost_operand<'a>(item: &'a Item, items: &[Item]) -> Option<&'a str> {
    let mut formulas = item.constant().map_or_else(Vec::new, |constant| constant.value.formulas());
    formulas.extend(item.length_formulas());
    let operands = formulas.into_iter().flat_map(Formula::constants);
    let named: HashSet<&str> = operands.map(|id| &*items[id].name.c).collect();
    item.operands.iter().map(String::as_str).find(|name| !named.contains(name))
}

/// Drops each formula for a length that does not hold.
fn check_lengths(items: &mut [Item]) {
    for id in 0..items.len() {
        let mut types = Vec::from_iter(items[id].types_mut().into_iter().map(|ty| ty.clone()));
        for mut ty in &mut types {
            while let Ty::Array(element, len, formula) = ty {
                let len = Number::Integer(*len as i128);
                formula.take_if(|it| it.is_plain_number() || !holds(it, &Ty::Length, len, items));
                ty = element;
            }
        }
        items[id].types_mut().into_iter().zip(types).for_each(|(slot, ty)| *slot = ty);
    }
}

/// Adds a note to each item that moves with a number in place of a formula.
pub(super) fn note_lost_formulas(items: &mut [Item]) {
    for id in 0..items.len() {
        if let Some(name) = lost_operand(&items[id], items) {
            let note =
                format!("has a number where C computed one from `{name}`; change the two together");
            items[id].notes.push(note);
        }
    }
}

/// Gives the type `usize` to each `int` constant that an array's length is computed from.
pub(super) fn retype_lengths(items: &mut [Item]) {
    let formulas = items.iter().flat_map(Item::length_formulas);
    let mut lengths = Vec::from_iter(formulas.flat_map(Formula::constants));
    while let Some(id) = lengths.pop() {
        let Some(Constant { ty: Ty::Scalar(Int), value, .. }) = items[id].constant() else {
            continue;
        };
        let operands = match value {
            Value::Number(Number::Integer(0..)) => Vec::new(),
            Value::Computed(number, formula) if holds(formula, &Ty::Length, *number, items) => {
                formula.constants()
            }
            _ => continue,
        };
        lengths.extend(operands);
        if let Kind::Constant(constant) = &mut items[id].kind {
            constant.ty = Ty::Length;
        }
    }
}
