//! Enums and their enumerators.

use clang_sys::*;
use skc_types::__private::Scalar;

use super::reader::Reader;
use super::{tags, types, values};
use crate::import::clang::Cursor;
use crate::import::model::{Constant, Enum, Form, Kind, Number, Reason, Ty, Value};

impl<'u> Reader<'u> {
    pub(super) fn enum_type(&self, cursor: Cursor<'u>) -> Result<Ty, Reason> {
        let scalar = types::scalar(cursor.enum_integer_type())
            .ok_or("an enum is not defined in the input")?;
        let id = self.id(cursor).filter(|_| self.has_name(cursor));
        Ok(id.map_or(Ty::Scalar(scalar), |id| Ty::Enum(id, scalar)))
    }

    pub(super) fn enumeration(&mut self, cursor: Cursor<'u>) -> Result<Kind, Reason> {
        let Ty::Enum(_, scalar) = self.ty(cursor.ty())? else {
            return Err("it has no name".into());
        };
        let enumerators =
            cursor.children().into_iter().filter(|it| it.kind() == CXCursor_EnumConstantDecl);
        let storage = skc_names::enum_storage(enumerators.map(value), scalar.size() < 4);
        if storage != layout(scalar) || cursor.ty().align() != Some(scalar.size()) {
            return Err("its type is not the one that its values would give it".into());
        }
        let tag = tags::tag(cursor, self.typedefs.get(&cursor).copied());
        Ok(Kind::Enum(Enum { tag, scalar, prefix: String::new() }))
    }

    /// An enum without a name is only a list of integer constants.
    pub(super) fn has_name(&self, enumeration: Cursor<'u>) -> bool {
        self.typedefs.contains_key(&enumeration) || !tags::is_untagged(enumeration)
    }

    pub(super) fn enumerator(&mut self, cursor: Cursor<'u>) -> Result<Kind, Reason> {
        let (enumeration, value) = (self.owners[&cursor], value(cursor));
        let has_name = self.has_name(enumeration);
        // The header gives such a constant an enum of its own.
        let alone = if i32::try_from(value).is_ok() {
            layout(Scalar::Int)
        } else {
            skc_names::enum_storage([value], false)
        };
        if !has_name && types::scalar(cursor.ty()).map(layout) != Some(alone) {
            return Err(
                "its type depends on the other values in its enum; give the enum a name".into()
            );
        }
        let words = self.words_after_name(cursor);
        let wording = words.strip_prefix(&["="]).unwrap_or_default();
        self.note_operands(wording);
        Ok(Kind::Constant(Constant {
            ty: self.ty(if has_name { enumeration } else { cursor }.ty())?,
            value: Value::Number(Number::Integer(value)).worded(self.formula(wording)),
            form: Form::Enumerator,
            is_hexadecimal: values::is_hexadecimal(wording),
            owner: self.id(enumeration).filter(|_| has_name),
        }))
    }
}

fn value(enumerator: Cursor<'_>) -> i128 {
    let is_signed = types::scalar(enumerator.ty()).is_some_and(Scalar::is_signed_integer);
    if is_signed { enumerator.signed_enum_value() } else { enumerator.unsigned_enum_value() }
}

fn layout(scalar: Scalar) -> (usize, bool) {
    (scalar.size(), scalar.is_signed_integer())
}
