//! Nodes of the syntax tree.

use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Range;

use clang_sys::*;

use super::calls::{is_true, queries, take};
use super::file::Position;
use crate::import::model::Number;

/// A declaration or an expression.
#[derive(Clone, Copy)]
pub(crate) struct Cursor<'u> {
    raw: CXCursor,
    unit: PhantomData<&'u ()>,
}

/// The type of a cursor.
#[derive(Clone, Copy)]
pub(crate) struct Type<'u> {
    pub(super) raw: CXType,
    unit: PhantomData<&'u ()>,
}

impl Type<'_> {
    pub(super) fn new(raw: CXType) -> Self {
        Self { raw, unit: PhantomData }
    }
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
        /// The bytes of its file that it covers, or that the macro call which made it covers.
        extent -> Range<usize> = clang_getCursorExtent, Position::bytes;
        ends -> [Option<Position<'u>>; 2] = clang_getCursorExtent, Position::ends;
    }

    pub(crate) fn is_expression(self) -> bool {
        // SAFETY: it only compares numbers.
        is_true(unsafe { clang_isExpression(self.kind()) })
    }

    pub(crate) fn is_declaration(self) -> bool {
        // SAFETY: it only compares numbers.
        is_true(unsafe { clang_isDeclaration(self.kind()) })
    }

    /// The cursors of some kinds, at any depth below this one.
    pub(crate) fn descendants(self, kinds: &[CXCursorKind]) -> Vec<Self> {
        type Search<'a> = (&'a [CXCursorKind], Vec<CXCursor>);
        extern "C" fn push(
            child: CXCursor,
            _: CXCursor,
            search: CXClientData,
        ) -> CXChildVisitResult {
            // SAFETY: `search` is the pair below, and nothing else refers to it during the visit.
            let (kinds, found) = unsafe { &mut *search.cast::<Search<'_>>() };
            found.extend(kinds.contains(&child.kind).then_some(child));
            CXChildVisit_Recurse
        }
        let mut search: Search<'_> = (kinds, Vec::new());
        // SAFETY: the unit is live, and `push` gets the type that it expects.
        unsafe { clang_visitChildren(self.raw, push, (&raw mut search).cast()) };
        search.1.into_iter().map(Self::new).collect()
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

    /// libclang has no query for the qualifier, but prints it, whichever macro it came from.
    pub(crate) fn is_kernel(self) -> bool {
        let is_separator = |letter: char| letter != '_' && !letter.is_alphanumeric();
        self.printed().split(is_separator).any(|word| word == "kernel" || word == "__kernel")
    }

    /// A declaration as clang prints it: with macros expanded, and without a body.
    fn printed(self) -> String {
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
