//! Nodes of the syntax tree.

use std::convert::identity;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Range;

use clang_sys::*;

use super::{Position, Type, Unit, is_true, queries, take};
use crate::import::model::Number;

/// A declaration, an expression or a macro.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'u> {
    raw: CXCursor,
    unit: PhantomData<&'u Unit>,
}

impl<'u> Cursor<'u> {
    pub(super) fn new(raw: CXCursor) -> Self {
        Self { raw, unit: PhantomData }
    }

    fn unless_null(raw: CXCursor) -> Option<Self> {
        let cursor = Self::new(raw);
        (!(CXCursor_InvalidFile..=CXCursor_InvalidCode).contains(&raw.kind)).then_some(cursor)
    }

    pub(crate) fn kind(self) -> CXCursorKind {
        self.raw.kind
    }

    queries! {
        spelling -> String = clang_getCursorSpelling, take;
        ty -> Type<'u> = clang_getCursorType, Type::new;
        /// What a typedef stands for.
        underlying_type -> Type<'u> = clang_getTypedefDeclUnderlyingType, Type::new;
        enum_integer_type -> Type<'u> = clang_getEnumDeclIntegerType, Type::new;
        signed_enum_value -> i128 = clang_getEnumConstantDeclValue, i128::from;
        unsigned_enum_value -> i128 = clang_getEnumConstantDeclUnsignedValue, i128::from;
        /// The first declaration of the same thing.
        canonical -> Self = clang_getCanonicalCursor, Self::new;
        definition -> Option<Self> = clang_getCursorDefinition, Self::unless_null;
        referenced -> Option<Self> = clang_getCursorReferenced, Self::unless_null;
        initializer -> Option<Self> = clang_Cursor_getVarDeclInitializer, Self::unless_null;
        is_definition -> bool = clang_isCursorDefinition, is_true;
        /// Whether a struct, a union or an enum has neither a tag nor a typedef.
        is_unnamed -> bool = clang_Cursor_isAnonymous, is_true;
        is_anonymous_member -> bool = clang_Cursor_isAnonymousRecordDecl, is_true;
        offset -> Option<usize> = clang_Cursor_getOffsetOfField, |bits| usize::try_from(bits).ok().map(|bits| bits / 8);
        /// Where the name is. Macros of the compiler and of the command line are nowhere.
        position -> Option<Position<'u>> = clang_getCursorLocation, Position::new;
        is_built_in -> bool = clang_getCursorLocation, |at| clang_Location_isInSystemHeader(at) != 0;
        raw_extent -> CXSourceRange = clang_getCursorExtent, identity;
    }

    pub(crate) fn is_expression(self) -> bool {
        // SAFETY: it only compares numbers.
        is_true(unsafe { clang_isExpression(self.kind()) })
    }

    /// The bytes of its file that it covers, or that the macro call which made it covers.
    pub(crate) fn extent(self) -> Range<usize> {
        let extent = self.raw_extent();
        // SAFETY: the unit is live.
        let ends = unsafe { [clang_getRangeStart(extent), clang_getRangeEnd(extent)] };
        let [start, end] = ends.map(|at| Position::new(at).map_or(0, |at| at.offset));
        start..end
    }

    pub(crate) fn children(self) -> Vec<Self> {
        extern "C" fn push(child: CXCursor, _: CXCursor, list: CXClientData) -> CXChildVisitResult {
            // SAFETY: `list` is the vector below, and nothing else refers to it during the visit.
            unsafe { &mut *list.cast::<Vec<Cursor<'_>>>() }.push(Cursor::new(child));
            CXChildVisit_Continue
        }
        let mut children = Vec::<Self>::new();
        // SAFETY: the unit is live, and `push` gets the type that it expects.
        unsafe { clang_visitChildren(self.raw, push, (&raw mut children).cast()) };
        children
    }

    /// A declaration as clang prints it: with macros expanded, and without a body.
    pub(crate) fn printed(self) -> String {
        // SAFETY: the unit is live, and the policy is not used after its disposal.
        unsafe {
            let policy = clang_getCursorPrintingPolicy(self.raw);
            clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
            let text = take(clang_getCursorPrettyPrinted(self.raw, policy));
            clang_PrintingPolicy_dispose(policy);
            text
        }
    }

    /// The value of a scalar constant expression.
    pub(crate) fn evaluate(self) -> Option<Number> {
        // SAFETY: the unit is live. The result is read as its own kind, before its disposal.
        unsafe {
            let result = clang_Cursor_Evaluate(self.raw);
            if result.is_null() {
                return None;
            }
            let number = match clang_EvalResult_getKind(result) {
                CXEval_Int if is_true(clang_EvalResult_isUnsignedInt(result)) => {
                    Some(Number::Integer(clang_EvalResult_getAsUnsigned(result).into()))
                }
                CXEval_Int => Some(Number::Integer(clang_EvalResult_getAsLongLong(result).into())),
                CXEval_Float => Some(Number::Float(clang_EvalResult_getAsDouble(result))),
                _ => None,
            };
            clang_EvalResult_dispose(result);
            number
        }
    }
}

impl PartialEq for Cursor<'_> {
    fn eq(&self, other: &Self) -> bool {
        // SAFETY: both units are live.
        is_true(unsafe { clang_equalCursors(self.raw, other.raw) })
    }
}

impl Eq for Cursor<'_> {}

impl Hash for Cursor<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // SAFETY: the unit is live.
        state.write_u32(unsafe { clang_hashCursor(self.raw) });
    }
}
