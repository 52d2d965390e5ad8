//! Source files, and places in them.

use std::marker::PhantomData;
use std::ops::Range;
use std::ptr;

use clang_sys::*;

use super::calls::{queries, take};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct File<'u> {
    pub(super) raw: CXFile,
    unit: PhantomData<&'u ()>,
}

/// A place in a file. For what a macro made, it is the place of the call.
#[derive(Clone, Copy)]
pub(crate) struct Position<'u> {
    pub(crate) file: File<'u>,
    pub(crate) line: u32,
    pub(crate) offset: usize,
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

    /// Where a range starts and ends.
    pub(super) fn ends(range: CXSourceRange) -> [Option<Self>; 2] {
        // SAFETY: the range's unit is live.
        unsafe { [clang_getRangeStart(range), clang_getRangeEnd(range)] }.map(Self::new)
    }

    pub(super) fn bytes(range: CXSourceRange) -> Range<usize> {
        let [start, end] = Self::ends(range).map(|at| at.map_or(0, |at| at.offset));
        start..end
    }
}
