//! Which files the preprocessor read, and which parts of them it passed over.

use std::ffi::c_uint;
use std::ops::Range;
use std::slice;

use clang_sys::*;

use super::file::{File, Position};
use super::unit::Unit;

/// A file, and the `#include` that led to it. The main file has none.
pub(crate) type Inclusion<'u> = (File<'u>, Option<Position<'u>>);

impl Unit {
    /// Each time that the preprocessor entered a file, in order.
    pub(crate) fn inclusions(&self) -> Vec<Inclusion<'_>> {
        extern "C" fn push(
            file: CXFile,
            stack: *mut CXSourceLocation,
            len: c_uint,
            list: CXClientData,
        ) {
            // SAFETY: `stack` has `len` locations, and starts with the innermost.
            let place = (len > 0).then(|| unsafe { stack.read() }).and_then(Position::new);
            // SAFETY: `list` is the vector below, and nothing else refers to it during the visit.
            unsafe { &mut *list.cast::<Vec<Inclusion<'_>>>() }.push((File::new(file), place));
        }
        let mut inclusions = Vec::<Inclusion<'_>>::new();
        // SAFETY: the unit is live, and `push` gets the type that it expects.
        unsafe { clang_getInclusions(self.raw, push, (&raw mut inclusions).cast()) };
        inclusions
    }

    /// Whether a file is one of clang's own headers.
    pub(crate) fn is_built_in(&self, file: File<'_>) -> bool {
        // SAFETY: the unit is live.
        unsafe {
            clang_Location_isInSystemHeader(clang_getLocationForOffset(self.raw, file.raw, 0)) != 0
        }
    }

    /// The bytes that false conditions hid, the first time that the file was read.
    pub(crate) fn skipped(&self, file: File<'_>) -> Vec<Range<usize>> {
        // SAFETY: the unit is live. The list has `count` ranges, which are read before its disposal.
        unsafe {
            let list = clang_getSkippedRanges(self.raw, file.raw);
            let ranges = match list.as_ref() {
                Some(list) if list.count > 0 => {
                    slice::from_raw_parts(list.ranges, list.count as usize)
                }
                _ => &[],
            };
            let mut skipped = Vec::new();
            for range in ranges.iter().map(|&range| Position::bytes(range)) {
                // The ranges of a later reading follow, and start again from the top.
                if skipped.last().is_some_and(|last: &Range<usize>| range.start < last.end) {
                    break;
                }
                skipped.push(range);
            }
            clang_disposeSourceRangeList(list);
            skipped
        }
    }

    pub(crate) fn contents(&self, file: File<'_>) -> &[u8] {
        let mut len = 0;
        // SAFETY: the unit is live, and owns the `len` bytes for as long as it is.
        unsafe {
            let start = clang_getFileContents(self.raw, file.raw, &mut len);
            if start.is_null() { &[] } else { slice::from_raw_parts(start.cast(), len) }
        }
    }
}
