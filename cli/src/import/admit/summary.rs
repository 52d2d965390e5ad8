//! What a type's users need to know about it.

use skc_names::by_value::{self, Verdict};
use skc_types::__private::Scalar;

use crate::import::model::{Record, Ty};

#[derive(Clone)]
pub(super) struct Summary {
    pub(super) size: usize,
    pub(super) align: usize,
    /// How many levels of records and arrays it has.
    pub(super) depth: usize,
    /// Whether it holds a `repr(align)` type, which Rust cannot pack unless it is in an array.
    pub(super) is_aligned: bool,
    pub(super) holds_union: bool,
    pub(super) holds_atomic: bool,
    pub(super) holds_3_vector: bool,
    /// Whether it holds an array without elements.
    pub(super) is_open_ended: bool,
    pub(super) by_value: Verdict,
}

impl Summary {
    pub(super) fn scalar(size: usize) -> Self {
        Self {
            size,
            align: size,
            depth: 0,
            is_aligned: false,
            holds_union: false,
            holds_atomic: false,
            holds_3_vector: false,
            is_open_ended: false,
            by_value: by_value::number(1),
        }
    }

    /// `records` has the summary of each record, at its id.
    pub(super) fn of(ty: &Ty, records: &[Self]) -> Self {
        match *ty {
            Ty::Bool => Self { by_value: by_value::boolean(), ..Self::scalar(1) },
            Ty::Scalar(scalar) => Self::scalar(scalar.size()),
            Ty::Enum(_, scalar) => Self { depth: 1, ..Self::scalar(scalar.size()) },
            Ty::Atomic(_, scalar) => Self {
                depth: 1,
                holds_atomic: true,
                by_value: by_value::atomic(),
                ..Self::scalar(scalar.size())
            },
            Ty::Void => Self::scalar(1),
            Ty::Length => Self::scalar(Scalar::Int.size()),
            Ty::Vector(lane, width) => Self {
                is_aligned: true,
                holds_3_vector: width == 3,
                by_value: by_value::number(width),
                ..Self::scalar(lane.size() * width.next_power_of_two())
            },
            Ty::PackedVector(lane) => {
                Self { size: 3 * lane.size(), depth: 1, ..Self::scalar(lane.size()) }
            }
            Ty::Array(ref element, len, _) => {
                let element = Self::of(element, records);
                Self {
                    size: element.size * len,
                    depth: element.depth + 1,
                    is_aligned: false,
                    is_open_ended: element.is_open_ended || len == 0,
                    ..element
                }
            }
            Ty::Record(id) => records[id].clone(),
            Ty::Alias(_, ref ty) => Self::of(ty, records),
        }
    }

    /// `members` has the summary of each field.
    pub(super) fn of_record(record: &Record, members: &[Self]) -> Self {
        let Record { repr, size, align, .. } = *record;
        let any = |has: fn(&Self) -> bool| members.iter().any(has);
        let passed = record.fields.iter().zip(members).map(|(field, member)| by_value::Member {
            name: &field.name.c,
            size: member.size,
            align: member.align,
            verdict: member.by_value.clone(),
        });
        let (is_union, is_packed) = (repr.is_union, repr.is_packed());
        let shape = by_value::Record { is_union, is_packed, align: repr.align, size };
        Self {
            size,
            align,
            depth: 1 + members.iter().map(|member| member.depth).max().unwrap_or(0),
            is_aligned: repr.align > 1 || any(|member| member.is_aligned),
            holds_union: is_union || any(|member| member.holds_union),
            holds_atomic: any(|member| member.holds_atomic),
            holds_3_vector: any(|member| member.holds_3_vector),
            is_open_ended: any(|member| member.is_open_ended),
            by_value: by_value::record(shape, passed.collect()),
        }
    }
}
