//! The host's side of a trip: what each lane is given, and what it must become.

use std::fmt;

use skc_codegen::__private::underlying;
use skc_core::__private::{Kind, Scalar, Type};

use super::plan::{Case, ELEMENTS, Plan, tested_len};

/// One scalar of a case. As on the device, its key sums the positions on the way to it, so that the
/// change that it undergoes depends on its name.
struct Lane<'a> {
    /// `None` for a `bool`.
    scalar: Option<Scalar>,
    offset: usize,
    key: usize,
    path: Path<'a>,
}

#[derive(Clone, Copy)]
enum Path<'a> {
    Element(usize),
    Field(&'a Path<'a>, &'a str),
    Item(&'a Path<'a>, usize),
    Lane(&'a Path<'a>, usize),
}

/// A lane that came back wrong.
pub(super) struct Wrong {
    pub(super) field: String,
    pub(super) expected: String,
    pub(super) found: String,
}

/// Gives every lane of every element a value.
pub(super) fn fill(plan: &Plan, case: &Case, bytes: &mut [u8]) {
    for_each_lane(plan, case, &mut |lane, given| lane.write(given, bytes));
}

/// The first few lanes that do not hold what the kernel should have made of their values.
pub(super) fn compare(plan: &Plan, case: &Case, bytes: &[u8]) -> Vec<Wrong> {
    let mut wrong = Vec::new();
    for_each_lane(plan, case, &mut |lane, given| {
        let (expected, found) = (lane.changed(given), lane.read(bytes));
        if expected != found && wrong.len() < 4 {
            wrong.push(Wrong {
                field: lane.path.to_string(),
                expected: expected.to_string(),
                found: found.to_string(),
            });
        }
    });
    wrong
}

#[derive(Clone, Copy, PartialEq)]
enum Number {
    Integer(i128),
    Float(f64),
}

fn for_each_lane(plan: &Plan, case: &Case, visit: &mut dyn FnMut(&Lane, Number)) {
    let mut serial = 0;
    for element in 0..ELEMENTS {
        let offset = element * plan.subjects[case.subject].stride;
        walk_case(plan, case, offset, element, Path::Element(element), &mut |lane| {
            serial += 1;
            visit(&lane, lane.given(serial, element));
        });
    }
}

fn walk_case(
    plan: &Plan,
    case: &Case,
    offset: usize,
    key: usize,
    path: Path,
    visit: &mut dyn FnMut(Lane),
) {
    for (position, step) in case.steps.iter().enumerate() {
        walk(
            plan,
            step.ty,
            offset + step.offset,
            key + position,
            Path::Field(&path, &step.path),
            visit,
        );
    }
}

fn walk(
    plan: &Plan,
    ty: &'static Type,
    offset: usize,
    key: usize,
    path: Path,
    visit: &mut dyn FnMut(Lane),
) {
    let ty = underlying(ty);
    match ty.kind {
        Kind::Bool => visit(Lane { scalar: None, offset, key, path }),
        Kind::Scalar(scalar) => visit(Lane { scalar: Some(scalar), offset, key, path }),
        Kind::Vector(scalar, width) => (0..width).for_each(|lane| {
            let (offset, path) = (offset + lane * scalar.size(), Path::Lane(&path, lane));
            visit(Lane { scalar: Some(scalar), offset, key, path });
        }),
        Kind::Array(item, len) => (0..tested_len(len)).for_each(|index| {
            walk(
                plan,
                item.get(),
                offset + index * item.size(),
                key + index,
                Path::Item(&path, index),
                visit,
            );
        }),
        _ => walk_case(plan, plan.case_of(ty).1, offset, key, path, visit),
    }
}

impl Lane<'_> {
    /// Distinct for as many lanes in a row as the type has room for. In the second element the sign
    /// bit is set, which tells signed types from unsigned ones.
    fn given(&self, serial: u64, element: usize) -> Number {
        let sign = if element == 1 { -1.0 } else { 1.0 };
        let scrambled = serial.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        match self.scalar {
            None => Number::Integer((scrambled >> 63).into()),
            // Neither this nor what it becomes is a NaN, which a copy might alter.
            Some(Scalar::Half) => Number::Integer((scrambled & 0xbfff).into()),
            // These stay exact when they are halved and a key is added.
            Some(Scalar::Float | Scalar::Double) => {
                Number::Float(sign * (serial % (1 << 23) + 1) as f64)
            }
            Some(integer) => {
                let top = 1 << (8 * integer.size() - 1);
                Number::Integer(integer.integer(if element == 1 {
                    scrambled | top
                } else {
                    scrambled & !top
                }))
            }
        }
    }

    /// The host's twin of the runner's `SKC_VERIFY_` macros.
    fn changed(&self, given: Number) -> Number {
        let key = self.key % 64;
        match given {
            Number::Integer(value) if self.scalar.is_none() => {
                Number::Integer(value ^ (key % 2) as i128)
            }
            Number::Integer(value) => Number::Integer(value / 2 + key as i128),
            Number::Float(value) => Number::Float(value * 0.5 + key as f64),
        }
    }

    fn write(&self, number: Number, bytes: &mut [u8]) {
        let scalar = self.scalar.unwrap_or(Scalar::Uchar);
        let bits = match (number, scalar) {
            (Number::Integer(value), _) => value as u64,

            (Number::Float(value), Scalar::Float) => (value as f32).to_bits().into(),
            (Number::Float(value), _) => value.to_bits(),
        };
        let lane = &mut bytes[self.offset..][..scalar.size()];
        lane.copy_from_slice(&bits.to_le_bytes()[..scalar.size()]);
        if cfg!(target_endian = "big") {
            lane.reverse();
        }
    }

    fn read(&self, bytes: &[u8]) -> Number {
        let scalar = self.scalar.unwrap_or(Scalar::Uchar);
        let bits = scalar.bits(&bytes[self.offset..]);
        match scalar {
            Scalar::Float => Number::Float(f32::from_bits(bits as u32).into()),
            Scalar::Double => Number::Float(f64::from_bits(bits)),
            _ => Number::Integer(scalar.integer(bits)),
        }
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Integer(value) => write!(f, "{value}"),
            Self::Float(value) => write!(f, "{value:?}"),
        }
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Element(index) => write!(f, "[{index}]"),
            Self::Field(parent, path) => write!(f, "{parent}{path}"),
            Self::Item(parent, index) => write!(f, "{parent}[{index}]"),
            Self::Lane(parent, lane) => write!(f, "{parent}.s{lane:x}"),
        }
    }
}
