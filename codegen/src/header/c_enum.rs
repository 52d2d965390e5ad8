//! Real C enums: those of `#[skc(c_enum)]` newtypes, and of `#[skc(enumerator)]` constants.
//!
//! C derives the type of an enum from its values. So what is refused here is a Rust type that C
//! would not arrive at.

use skc_core::__private::{Item, Kind, Newtype, Scalar, Value};

use super::{comment, literal};
use crate::Error;
use crate::model::{Datum, Named, Parts, unsupported};

pub(super) fn check_type(named: &Named, newtype: &Newtype) -> Result<(), Error> {
    let scalar = storage(newtype);
    let values = Vec::from_iter(newtype.flags().map(|flag| scalar.integer(flag.bits)));
    if values.is_empty() {
        let remedy = "give it a `pub const NAME: Self`, or remove `c_enum`";
        return Err(unsupported(named.item, format!("has no enumerators; {remedy}")));
    }
    let wanted = integer(skc_names::enum_storage(values, scalar.size() < 4));
    require(named.item, Some(scalar), wanted)
}

pub(super) fn check_constant(item: &Item, value: Value) -> Result<(), Error> {
    let Some((scalar, value)) = integer_of(value) else {
        return Err(unsupported(item, "is no integer, so it cannot be an `enumerator`"));
    };
    match i32::try_from(value) {
        Ok(_) => require(item, scalar.or(Some(Scalar::Int)), Scalar::Int),
        Err(_) => require(item, scalar, integer(skc_names::enum_storage([value], false))),
    }
}

fn require(item: &Item, given: Option<Scalar>, wanted: Scalar) -> Result<(), Error> {
    let name = wanted.name();
    let reason = format!("would have the type `{name}` in a C enum; make it `skc_{name}`");
    if given == Some(wanted) { Ok(()) } else { Err(unsupported(item, reason)) }
}

pub(super) fn write_type(text: &mut String, named: &Named, newtype: &Newtype) {
    let scalar = storage(newtype);
    let typedef = if named.has_typedef() { "typedef " } else { "" };
    let packed = if scalar.size() < 4 { " SKC_PACKED" } else { "" };
    put!(text, "{typedef}enum{packed} {} {{\n", named.tag().map_or("", |(_, tag)| tag));
    for flag in newtype.flags() {
        comment::write(text, 4, flag.docs);
        put!(text, "    {} = {},\n", flag.name, literal::enumerator(scalar.integer(flag.bits)));
    }
    if named.has_typedef() { put!(text, "}} {};\n", named.name) } else { text.push_str("};\n") }
}

pub(super) fn constant(name: &str, value: Value) -> String {
    let (_, value) = integer_of(value).expect("the model refuses other enumerators");
    format!("enum {{ {name} = {} }};\n", literal::enumerator(value))
}

fn storage(newtype: &Newtype) -> Scalar {
    match newtype.field.ty.kind {
        Kind::Scalar(scalar) => scalar,
        _ => unreachable!("the description refuses a `c_enum` of anything but an integer"),
    }
}

fn integer((size, is_signed): (usize, bool)) -> Scalar {
    let matches = |it: &Scalar| it.size() == size && it.is_signed_integer() == is_signed;
    Scalar::ALL.into_iter().find(matches).expect("each size has both integers")
}

/// An integer constant's value, and its type unless that is `usize` or `isize`.
fn integer_of(value: Value) -> Option<(Option<Scalar>, i128)> {
    match value {
        Value::Size(size) => Some((None, size)),
        Value::Typed(ty, address) => match Datum::new(ty.get(), address).parts() {
            Parts::Scalar(Scalar::Half | Scalar::Float | Scalar::Double, _) => None,
            Parts::Scalar(scalar, bytes) => {
                Some((Some(scalar), scalar.integer(scalar.bits(bytes))))
            }
            _ => None,
        },
    }
}
