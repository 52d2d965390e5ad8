//! A safe view of the little of libclang that the importer needs.
//!
//! Every handle borrows the [`Unit`] that it came from, and a `Unit` exists only on a thread that
//! has loaded the library. Those two facts are all that most libclang functions ask for.

mod cursor;
mod file;
mod library;
mod ty;

use std::ffi::{CStr, CString, c_int, c_ulong};
use std::ptr;

use clang_sys::*;

pub(super) use cursor::Cursor;
pub(super) use file::{File, Position, Token};
pub(super) use library::Library;
pub(super) use ty::Type;

use crate::Result;

/// The name of the source text that [`Unit::parse`] is given.
const MAIN_FILE: &CStr = c"skc-import";

/// A parsed program.
pub(super) struct Unit {
    index: CXIndex,
    raw: CXTranslationUnit,
}

/// Whether to check the insides of functions.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bodies {
    Parse,
    Skip,
}

/// A C error.
pub(super) struct Diagnostic<'u> {
    pub(super) position: Option<Position<'u>>,
    pub(super) message: String,
    /// Whether clang stopped here.
    pub(super) is_fatal: bool,
}

impl Unit {
    /// Parses `text` as a file in the current directory. C errors do not make this fail.
    pub(super) fn parse(
        _: &Library,
        text: &[u8],
        arguments: &[CString],
        bodies: Bodies,
    ) -> Result<Self> {
        let arguments: Vec<_> = arguments.iter().map(|argument| argument.as_ptr()).collect();
        let mut main_file = CXUnsavedFile {
            Filename: MAIN_FILE.as_ptr(),
            Contents: text.as_ptr().cast(),
            Length: text.len() as c_ulong,
        };
        let mut options = CXTranslationUnit_DetailedPreprocessingRecord;
        if bodies == Bodies::Skip {
            options |= CXTranslationUnit_SkipFunctionBodies;
        }
        // SAFETY: the library is loaded.
        let mut unit = Self { index: unsafe { clang_createIndex(0, 0) }, raw: ptr::null_mut() };
        // SAFETY: each pointer comes with its length, and clang copies what it keeps.
        let status = unsafe {
            clang_parseTranslationUnit2(
                unit.index,
                MAIN_FILE.as_ptr(),
                arguments.as_ptr(),
                arguments.len() as c_int,
                &mut main_file,
                1,
                options,
                &mut unit.raw,
            )
        };
        if status != CXError_Success {
            return Err(format!("libclang could not parse the input (error {status})").into());
        }
        Ok(unit)
    }

    pub(super) fn root(&self) -> Cursor<'_> {
        // SAFETY: the unit is live.
        Cursor::new(unsafe { clang_getTranslationUnitCursor(self.raw) })
    }

    /// The text that was given to [`Self::parse`].
    pub(super) fn main_file(&self) -> File<'_> {
        // SAFETY: the unit is live, and the name is a C string.
        File::new(unsafe { clang_getFile(self.raw, MAIN_FILE.as_ptr()) })
    }

    pub(super) fn errors(&self) -> impl Iterator<Item = Diagnostic<'_>> {
        // SAFETY: the unit is live.
        let count = unsafe { clang_getNumDiagnostics(self.raw) };
        // SAFETY: the index is in range, and the diagnostic is not used after its disposal.
        (0..count).filter_map(|index| unsafe {
            let raw = clang_getDiagnostic(self.raw, index);
            let severity = clang_getDiagnosticSeverity(raw);
            let error = (severity >= CXDiagnostic_Error).then(|| Diagnostic {
                position: Position::new(clang_getDiagnosticLocation(raw)),
                message: take(clang_getDiagnosticSpelling(raw)),
                is_fatal: severity == CXDiagnostic_Fatal,
            });
            clang_disposeDiagnostic(raw);
            error
        })
    }
}

impl Drop for Unit {
    fn drop(&mut self) {
        // SAFETY: nothing borrows the unit any more. It may be null, and goes before its index.
        unsafe {
            clang_disposeTranslationUnit(self.raw);
            clang_disposeIndex(self.index);
        }
    }
}

/// Copies a string and frees it.
///
/// # Safety
///
/// libclang returned `string`, and nothing else has a copy of it.
unsafe fn take(string: CXString) -> String {
    // SAFETY: the string is null or ends in NUL, and is read before it is freed.
    unsafe {
        let text = clang_getCString(string).as_ref().map(|start| CStr::from_ptr(start));
        let text = text.unwrap_or_default().to_string_lossy().into_owned();
        clang_disposeString(string);
        text
    }
}

/// Defines methods that each pass `self.raw` to one libclang function and convert its result.
macro_rules! queries {
    ($($(#[$doc:meta])* $name:ident -> $output:ty = $function:ident, $convert:expr;)*) => {$(
        $(#[$doc])*
        pub(crate) fn $name(self) -> $output {
            // SAFETY: the handle's unit is live, the function takes any kind of handle, and its
            // result goes straight to the conversion.
            unsafe { $convert($function(self.raw)) }
        }
    )*};
}
use queries;

fn is_true(flag: std::ffi::c_uint) -> bool {
    flag != 0
}
