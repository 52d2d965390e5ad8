//! What could tell a `constant` variable from the macro that the header makes of it.

use std::collections::HashSet;

use clang_sys::*;

use crate::import::clang::{Cursor, Unit};

/// The declarations whose names a macro would rewrite.
const INNER_KINDS: [CXCursorKind; 6] = [
    CXCursor_VarDecl,
    CXCursor_ParmDecl,
    CXCursor_FieldDecl,
    CXCursor_TypedefDecl,
    CXCursor_EnumConstantDecl,
    CXCursor_LabelStmt,
];

#[derive(Default)]
pub(crate) struct VariableUses {
    /// The names of the program's fields, parameters, local variables and labels.
    pub(crate) inner_names: HashSet<String>,
    /// The names whose address compiled code takes, through whatever macros and casts.
    pub(crate) addressed: HashSet<String>,
}

impl VariableUses {
    /// A program without variables is not searched.
    pub(super) fn of(unit: &Unit) -> Self {
        let (cursors, mut uses) = (unit.declarations(), Self::default());
        if !cursors.iter().any(|cursor| cursor.kind() == CXCursor_VarDecl) {
            return uses;
        }
        for cursor in cursors {
            if cursor.kind() != CXCursor_VarDecl {
                let inner = cursor.descendants(&INNER_KINDS);
                uses.inner_names.extend(inner.into_iter().map(Cursor::spelling));
            }
            // libclang does not say which operator it is, but only `&` makes a pointer of a number.
            let operators = cursor.descendants(&[CXCursor_UnaryOperator]).into_iter();
            let pointers = operators.filter(|it| it.ty().canonical().kind() == CXType_Pointer);
            uses.addressed.extend(pointers.filter_map(operand_name));
        }
        uses
    }
}

/// The name that an operator applies to, within any parentheses, or whose member it applies to.
fn operand_name(operator: Cursor<'_>) -> Option<String> {
    let operand = *operator.children().first()?;
    match operand.kind() {
        CXCursor_DeclRefExpr => Some(operand.spelling()),
        CXCursor_ParenExpr | CXCursor_MemberRefExpr => operand_name(operand),
        _ => None,
    }
}
