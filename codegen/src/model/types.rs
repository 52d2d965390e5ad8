//! Looks through the types that C sees as others.

use skc_core::__private::{Kind, Type};

/// The type that a newtype or an enum without data is a typedef of, in the end.
pub fn underlying(mut ty: &'static Type) -> &'static Type {
    loop {
        ty = match &ty.kind {
            Kind::Newtype(newtype) => newtype.field.ty.get(),
            Kind::Enum(plain) if !plain.has_data => plain.tag_type.get(),
            _ => return ty,
        };
    }
}

/// The underlying type of an array's elements, and the array's lengths from the outside in.
pub fn innermost(ty: &'static Type) -> (&'static Type, Vec<usize>) {
    let (mut ty, mut lengths) = (underlying(ty), Vec::new());
    while let Kind::Array(element, len) = ty.kind {
        lengths.push(len);
        ty = underlying(element.get());
    }
    (ty, lengths)
}

/// Whether a type is a `DeviceAddress`, or a newtype of one.
pub(super) fn is_address(ty: &Type) -> bool {
    matches!(&ty.kind, Kind::Newtype(it) if it.pointee.is_some() || is_address(&it.field.ty))
}
