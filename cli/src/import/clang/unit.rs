//! A parsed program, and its errors.

use std::ffi::{CStr, CString, c_int, c_ulong};
use std::ptr;

use clang_sys::*;

use super::calls::take;
use super::cursor::Cursor;
use super::file::{File, Position};
use super::library::Library;
use crate::Result;

/// The name of the source text that [`Unit::parse`] is given.
const MAIN_FILE: &CStr = c"skc-import";

/// A parsed program.
pub(crate) struct Unit {
    index: CXIndex,
    pub(super) raw: CXTranslationUnit,
}

/// Whether to check the insides of functions.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Bodies {
    Parse,
    Skip,
}

/// A C error.
pub(crate) struct Diagnostic<'u> {
    pub(crate) position: Option<Position<'u>>,
    pub(crate) message: String,
    /// Whether clang stopped here.
    pub(crate) is_fatal: bool,
}

impl Unit {
    /// Parses `text` as a file in the current directory. C errors do not make this fail.
    pub(crate) fn parse(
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

    /// What the program declares at its top level, without what clang's own headers do.
    pub(crate) fn declarations(&self) -> Vec<Cursor<'_>> {
        // SAFETY: the unit is live.
        let mut cursors =
            Cursor::new(unsafe { clang_getTranslationUnitCursor(self.raw) }).children();
        cursors.retain(|it| it.is_declaration() && !it.is_built_in() && it.position().is_some());
        cursors
    }

    /// The text that was given to [`Self::parse`].
    pub(crate) fn main_file(&self) -> File<'_> {
        // SAFETY: the unit is live, and the name is a C string.
        File::new(unsafe { clang_getFile(self.raw, MAIN_FILE.as_ptr()) })
    }

    pub(crate) fn errors(&self) -> impl Iterator<Item = Diagnostic<'_>> {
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
