//! What follows the `=` of a constant.

use skc_core::__private::{Kind, Scalar, Tag, Type, Value};

use super::literal;
use crate::model::{Datum, Model, Parts, is_bare, underlying, zero_padded};

/// Initialisers longer than this are broken into lines.
const WIDTH: usize = 88;

pub(super) fn initialiser(datum: Datum, indent: usize) -> String {
    let all = |parts: Vec<Datum>, indent| {
        parts.into_iter().map(|part| part_initialiser(part, indent)).collect::<Vec<_>>()
    };
    let text = match datum.parts() {
        Parts::Scalar(Scalar::Half, bytes) if datum.is_lane() => {
            literal::half("SKC_HALF_LANE", Scalar::Half.bits(bytes))
        }
        Parts::Scalar(scalar, bytes) => literal::scalar(scalar, scalar.bits(bytes)),
        Parts::Lanes(lanes) => vector(all(lanes, indent)),
        Parts::Elements(parts) | Parts::Fields(parts) => braces(&all(parts, indent + 4), indent),
        Parts::Variant(variant, _, fields) => {
            let data = match &all(fields, indent + 4)[..] {
                [] => "SKC_ZEROES".into(),
                [only] if is_bare(variant) => format!("{{ .{} = {only} }}", variant.name),
                fields => format!("{{ .{} = {} }}", variant.name, braces(fields, indent)),
            };
            format!("{{ {}, {data} }}", variant.constant)
        }
        Parts::Union => unreachable!("the model refuses constants that hold unions"),
    };
    match (&underlying(datum.ty).kind, datum.is_lane()) {
        (Kind::Vector(Scalar::Half, _), false) => {
            format!("SKC_HALF_INIT({text})")
        }
        _ => text,
    }
}

pub(super) fn vector(lanes: impl IntoIterator<Item = String>) -> String {
    let lanes = Vec::from_iter(lanes);
    format!("SKC_LANES{}({})", lanes.len(), lanes.join(", "))
}

/// C++ converts no integer to an enum by itself.
fn part_initialiser(part: Datum, indent: usize) -> String {
    let (mut ty, value) = (part.ty, initialiser(part, indent));
    while let Kind::Newtype(newtype) = &ty.kind {
        match (newtype.is_c_enum, newtype.item.tag) {
            (true, Tag::Only) => return format!("(enum {}){value}", newtype.item.name),
            (true, _) => return format!("({}){value}", newtype.item.name),
            (false, _) => ty = newtype.field.ty.get(),
        }
    }
    value
}

/// A variable that is initialised through its bytes, which every compiler takes as they are.
pub(super) fn as_bytes(model: &Model, name: &str, ty: &'static Type, value: Value) -> String {
    let bytes = zero_padded(value);
    let members = format!(
        "skc_uchar SKC_BYTES_ALL[{}]; {};",
        bytes.len(),
        model.declaration(ty, "SKC_BYTES_VALUE")
    );
    let bytes = braces(&Vec::from_iter(bytes.iter().map(u8::to_string)), 0);
    format!("SKC_CONSTANT union {{ {members} }} SKC_BYTES_OF_{name} = {{ {bytes} }};\n")
}

/// NVRTC has no designated initialisers, and no literals for infinities and NaNs.
pub(super) fn lacks_cuda_initialiser(datum: Datum) -> bool {
    match datum.parts() {
        Parts::Scalar(scalar, bytes) => literal::is_not_finite(scalar, scalar.bits(bytes)),
        Parts::Variant(_, _, fields) => !fields.is_empty(),
        Parts::Lanes(parts) | Parts::Elements(parts) | Parts::Fields(parts) => {
            parts.into_iter().any(lacks_cuda_initialiser)
        }
        Parts::Union => false,
    }
}

/// A list in braces: on one line if it fits, and otherwise filling as many as it needs.
fn braces(items: &[String], indent: usize) -> String {
    if indent + items.iter().map(|item| item.len() + 2).sum::<usize>() <= WIDTH - 24 {
        return format!("{{ {} }}", items.join(", "));
    }
    let (mut text, mut column) = (String::from("{"), WIDTH);
    for item in items {
        if column + item.len() > WIDTH {
            put!(&mut text, "\n{:indent$}   ", "");
            column = indent + 3;
        }
        text.extend([" ", item, ","]);
        column += item.len() + 2;
    }
    put!(&mut text, "\n{:indent$}}}", "");
    text
}
