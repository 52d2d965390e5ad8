//! C types.

use clang_sys::*;

use super::calls::{is_true, queries, take};
use super::cursor::{Cursor, Type};
use crate::import::model::Space;

impl<'u> Type<'u> {
    pub(crate) fn kind(self) -> CXTypeKind {
        self.raw.kind
    }

    queries! {
        spelling -> String = clang_getTypeSpelling, take;
        /// The type without typedefs. An array then has the qualifiers of its elements.
        canonical -> Self = clang_getCanonicalType, Self::new;
        declaration -> Cursor<'u> = clang_getTypeDeclaration, Cursor::new;
        /// The type behind `struct Tag`.
        named -> Self = clang_Type_getNamedType, Self::new;
        pointee -> Self = clang_getPointeeType, Self::new;
        element -> Self = clang_getElementType, Self::new;
        len -> Option<usize> = clang_getNumElements, count;
        size -> Option<usize> = clang_Type_getSizeOf, count;
        align -> Option<usize> = clang_Type_getAlignOf, count;
        is_const -> bool = clang_isConstQualifiedType, is_true;
        is_volatile -> bool = clang_isVolatileQualifiedType, is_true;
        space -> Option<Space> = clang_getAddressSpace, space;
    }

    pub(crate) fn is_qualified(self) -> bool {
        let ty = self.canonical();
        ty.is_const() || ty.is_volatile() || ty.space().is_some()
    }

    /// A record's fields, with the unnamed ones that stand for anonymous members.
    pub(crate) fn fields(self) -> Vec<Cursor<'u>> {
        extern "C" fn push(field: CXCursor, list: CXClientData) -> CXVisitorResult {
            // SAFETY: `list` is the vector below, and nothing else refers to it during the visit.
            unsafe { &mut *list.cast::<Vec<Cursor<'_>>>() }.push(Cursor::new(field));
            CXVisit_Continue
        }
        let mut fields = Vec::<Cursor<'u>>::new();
        // SAFETY: the unit is live, and `push` gets the type that it expects.
        unsafe { clang_Type_visitFields(self.raw, push, (&raw mut fields).cast()) };
        fields
    }
}

/// libclang reports errors as negative counts.
fn count(number: i64) -> Option<usize> {
    number.try_into().ok()
}

/// The numbers are those of clang's `LangAS`.
fn space(number: u32) -> Option<Space> {
    match number {
        1 => Some(Space::Global),
        2 => Some(Space::Local),
        3 => Some(Space::Constant),
        _ => None,
    }
}
