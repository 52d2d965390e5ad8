//! Source files, places in them, and their tokens.

use std::marker::PhantomData;
use std::{ptr, slice};

use clang_sys::*;

use super::{Unit, is_true, queries, take};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct File<'u> {
    raw: CXFile,
    unit: PhantomData<&'u Unit>,
}

/// A place in a file. For what a macro made, it is the place of the call.
#[derive(Clone, Copy)]
pub(crate) struct Position<'u> {
    pub(crate) file: File<'u>,
    pub(crate) line: u32,
    pub(crate) offset: usize,
}

/// A token or a comment as it is written, before preprocessing.
#[derive(Clone, Copy)]
pub(crate) struct Token<'u> {
    pub(crate) text: &'u [u8],
    pub(crate) offset: usize,
    pub(crate) is_comment: bool,
}

impl<'u> File<'u> {
    pub(super) fn new(raw: CXFile) -> Self {
        Self { raw, unit: PhantomData }
    }

    queries! {
        name -> String = clang_getFileName, |name| take(name).trim_start_matches("./").to_owned();
    }
}

impl Position<'_> {
    pub(super) fn new(location: CXSourceLocation) -> Option<Self> {
        let (mut file, mut line, mut offset) = (ptr::null_mut(), 0, 0);
        // SAFETY: the location's unit is live, and null asks for no column.
        unsafe {
            clang_getExpansionLocation(location, &mut file, &mut line, ptr::null_mut(), &mut offset)
        };
        (!file.is_null()).then(|| Self { file: File::new(file), line, offset: offset as usize })
    }
}

impl Token<'_> {
    pub(crate) fn is(&self, text: &str) -> bool {
        self.text == text.as_bytes()
    }

    pub(crate) fn end(&self) -> usize {
        self.offset + self.text.len()
    }
}

impl Unit {
    pub(crate) fn contents<'u>(&'u self, file: File<'u>) -> &'u [u8] {
        let mut len = 0;
        // SAFETY: the unit is live, and owns the `len` bytes for as long as it is.
        unsafe {
            let start = clang_getFileContents(self.raw, file.raw, &mut len);
            if start.is_null() { &[] } else { slice::from_raw_parts(start.cast(), len) }
        }
    }

    /// Whether the whole file stands inside an `#ifndef`.
    pub(crate) fn is_guarded(&self, file: File<'_>) -> bool {
        // SAFETY: the unit is live.
        is_true(unsafe { clang_isFileMultipleIncludeGuarded(self.raw, file.raw) })
    }

    pub(crate) fn tokens<'u>(&'u self, file: File<'u>) -> Vec<Token<'u>> {
        let contents = self.contents(file);
        let (mut raw, mut count) = (ptr::null_mut(), 0);
        // SAFETY: the unit is live, and the `count` tokens are read before their disposal.
        unsafe {
            let at = |offset| clang_getLocationForOffset(self.raw, file.raw, offset as u32);
            let whole = clang_getRange(at(0), at(contents.len()));
            clang_tokenize(self.raw, whole, &mut raw, &mut count);
            let tokens = (0..count as usize).filter_map(|index| {
                let token = raw.add(index).read();
                let extent = clang_getTokenExtent(self.raw, token);
                let offset = Position::new(clang_getRangeStart(extent))?.offset;
                let text =
                    contents.get(offset..Position::new(clang_getRangeEnd(extent))?.offset)?;
                let is_comment = clang_getTokenKind(token) == CXToken_Comment;
                Some(Token { text, offset, is_comment })
            });
            let tokens = tokens.collect();
            clang_disposeTokens(self.raw, raw, count);
            tokens
        }
    }
}
