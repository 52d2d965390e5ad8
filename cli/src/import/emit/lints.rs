//! The lints with which clippy would fault the C program's own numbers.

use std::collections::BTreeSet;
use std::f64::consts::*;

use crate::import::formula::Formula;
use crate::import::model::{Item, Number, Ty, Value};

/// Clippy takes a number close to one of these for a mistake.
#[rustfmt::skip]
const WELL_KNOWN: [f64; 19] = [
    E, FRAC_1_PI, FRAC_1_SQRT_2, FRAC_2_PI, FRAC_2_SQRT_PI, FRAC_PI_2, FRAC_PI_3, FRAC_PI_4,
    FRAC_PI_6, FRAC_PI_8, LN_10, LN_2, LOG10_2, LOG10_E, LOG2_10, LOG2_E, PI, SQRT_2, TAU,
];

/// Clippy wants a `static` for a table of 16 KiB, which this many of the widest scalars fill.
const LARGE: usize = 16384 / 8;

type Lints = BTreeSet<&'static str>;

pub(super) fn all<'a>(items: impl Iterator<Item = &'a Item>) -> Lints {
    let mut lints = Lints::new();
    for item in items {
        for (_, mut ty) in item.types() {
            while let Ty::Array(element, _, formula) = ty {
                formula.iter().for_each(|formula| of_formula(formula, &mut lints));
                ty = element;
            }
        }
        if let Some(constant) = item.constant() {
            constant.formula.iter().for_each(|formula| of_formula(formula, &mut lints));
            if of_value(&constant.value, &mut lints) > LARGE {
                lints.insert("large_const_arrays");
            }
        }
    }
    lints
}

fn of_formula(formula: &Formula, lints: &mut Lints) {
    let Formula::Binary(left, symbol, right) = formula else { return };
    let is_one = |formula: &Formula| *formula == Formula::Number(1);
    lints.extend(match (&**left, symbol) {
        (_, '-' | '/') if left == right => Some("eq_op"),
        (_, '*' | '/') if is_one(left) || is_one(right) => Some("identity_op"),
        (_, '%') if is_one(right) => Some("modulo_one"),
        (Formula::Binary(_, '+' | '-', _), '/') => Some("manual_div_ceil"),
        _ => None,
    });
    of_formula(left, lints);
    of_formula(right, lints);
}

/// Returns the number of scalars.
fn of_value(value: &Value, lints: &mut Lints) -> usize {
    match value {
        Value::List(values) => return values.iter().map(|value| of_value(value, lints)).sum(),
        Value::Number(Number::Float(value)) => {
            let is_close = WELL_KNOWN.iter().any(|known| (value.abs() - known).abs() < 0.01);
            lints.extend(is_close.then_some("approx_constant"));
        }
        Value::Number(Number::Integer(_)) => {}
    }
    1
}
