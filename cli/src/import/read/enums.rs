//! Enums and their enumerators.

use clang_sys::*;
use skc_types::__private::Scalar;

use super::{Reader, records, types, values};
use crate::import::clang::Cursor;
use crate::import::model::{Constant, Enum, Kind, Number, Reason, Ty, Value};

/// The integer type for an enum and its enumerators.
///
/// Clang stores an enum without negative values as `uint`, but its enumerators are `int`s. One
/// type has to serve for both, and `int` leaves comparisons with the enumerators as they were.
fn scalar(enumeration: Cursor<'_>) -> Option<Scalar> {
    let is_int = |cursor: &Cursor<'_>| {
        cursor.kind() != CXCursor_EnumConstantDecl || cursor.ty().kind() == CXType_Int
    };
    match types::scalar(enumeration.enum_integer_type())? {
        Scalar::Uint if enumeration.children().iter().all(is_int) => Some(Scalar::Int),
        other => Some(other),
    }
}

impl<'u> Reader<'u> {
    pub(super) fn enum_type(&self, cursor: Cursor<'u>) -> Result<Ty, Reason> {
        let scalar = scalar(cursor).ok_or("an enum is not defined in the input")?;
        let id = self.id(cursor).filter(|_| self.has_name(cursor));
        Ok(id.map_or(Ty::Scalar(scalar), |id| Ty::Enum(id, scalar)))
    }

    pub(super) fn enumeration(&mut self, cursor: Cursor<'u>) -> Result<Kind, Reason> {
        match self.ty(cursor.ty())? {
            Ty::Enum(_, scalar) => Ok(Kind::Enum(Enum { scalar, prefix: String::new() })),
            _ => Err("it has no name".into()),
        }
    }

    /// An enum without a name is only a list of integer constants.
    fn has_name(&self, enumeration: Cursor<'u>) -> bool {
        self.typedefs.contains_key(&enumeration) || !records::is_untagged(enumeration)
    }

    pub(super) fn enumerator(&mut self, cursor: Cursor<'u>) -> Result<Kind, Reason> {
        let enumeration = self.owners[&cursor];
        let is_signed = types::scalar(cursor.ty()).is_some_and(Scalar::is_signed_integer);
        let value =
            if is_signed { cursor.signed_enum_value() } else { cursor.unsigned_enum_value() };
        let has_name = self.has_name(enumeration);
        Ok(Kind::Constant(Constant {
            ty: self.ty(if has_name { enumeration } else { cursor }.ty())?,
            value: Value::Number(Number::Integer(value)),
            formula: None,
            is_hexadecimal: values::is_hexadecimal(&self.sources.words(cursor, cursor.extent())),
            owner: self.id(enumeration).filter(|_| has_name),
        }))
    }

    /// Warns of a tag that the program uses, since skc renders an enum as a typedef.
    pub(super) fn enum_note(&mut self, cursor: Cursor<'u>, name: &str) -> Option<String> {
        if cursor.kind() != CXCursor_EnumDecl || records::is_untagged(cursor) {
            return None;
        }
        let tag = cursor.spelling();
        let mentions = self.sources.0.values().map(|source| source.mentions_of_enum(&tag));
        (!self.typedefs.contains_key(&cursor) || mentions.sum::<usize>() > 1)
            .then(|| format!("becomes a typedef; write `{name}` where kernels have `enum {tag}`"))
    }
}
