//! The unit: a whole program as one text and its options, with no device in it.
//!
//! A driver, NVRTC, the cache of built programs and the check with clang all take a unit. Its
//! includes are inlined, so it goes through one call of a compiler and needs nothing on disk.

mod assemble;
mod cuda;
mod definitions;
mod directives;
mod explain;
mod graph;
mod heads;
mod inline;
mod lexer;
mod listing;
mod names;
mod options;
mod sources;
mod swaps;

use std::path::Path;

pub use definitions::{Definitions, LastModule};
pub(crate) use graph::read;
pub use sources::Sources;
pub use swaps::Spelled;

use self::graph::{File, Origin};
use self::listing::Listing;
use self::options::Options;
use crate::Error;
use crate::header::record::{Record, Signature};
use crate::language::Language;

/// The most text that a unit may have, with each file counted wherever it is included.
pub(crate) const MAX_BYTES: usize = 64 << 20;
pub(crate) const MAX_INCLUDES: usize = 1 << 16;
/// How deep includes may nest, as in clang and gcc.
const MAX_DEPTH: usize = 200;

/// A built program has a kernel of this name if its compiler met an `#include` that skc left to it.
pub const UNREAD_MARKER: &str = "skc__unread_include";

/// A program as a compiler gets it.
pub struct Unit {
    language: Language,
    listing: Listing,
    options: Options,
    /// Those that the text holds.
    files: Vec<File>,
    /// The generated headers that it does not.
    unused_headers: Vec<String>,
    compiler_folders: Vec<String>,
    is_unsteady: bool,
}

impl Unit {
    /// All of the C.
    pub fn text(&self) -> &str {
        &self.listing.text
    }

    /// The text with every layout assertion on. It is slower to build, and fails exactly when
    /// [`Self::text`] does, but names the first field that is out of place.
    pub(crate) fn thorough_text(&self) -> String {
        // This makes a comment of the first line, which defines `SKC_CHECK_BRIEFLY`.
        ["//", self.text()].concat()
    }

    /// Gives the text to a compiler. If a layout assertion fails, it tries the thorough text, so
    /// that the error names the field. `log_of` finds the compiler's log in an error.
    pub fn build_with<T, E>(
        &self,
        compile: impl Fn(&str) -> Result<T, E>,
        log_of: impl Fn(&E) -> Option<&String>,
    ) -> Result<T, E> {
        compile(self.text()).or_else(|error| match log_of(&error) {
            Some(log) if log.contains("in Rust, ") => compile(&self.thorough_text()),
            _ => Err(error),
        })
    }

    /// The options for `clBuildProgram`.
    pub fn options(&self) -> String {
        let folders = self.compiler_folders.iter().map(|folder| {
            if folder.contains(' ') { format!("-I \"{folder}\"") } else { format!("-I {folder}") }
        });
        Vec::from_iter(self.options.passed.iter().cloned().chain(folders)).join(" ")
    }

    pub(crate) fn clang_arguments(&self) -> Vec<String> {
        self.options.for_clang().into_iter().chain(self.folder_arguments()).collect()
    }

    fn folder_arguments(&self) -> impl Iterator<Item = String> {
        self.compiler_folders.iter().map(|folder| format!("-I{folder}"))
    }

    /// Whether the text and the options decide what is built, unless that has [`UNREAD_MARKER`].
    pub fn is_self_contained(&self) -> bool {
        !self.is_unsteady
    }

    /// The files that were read from disk.
    pub(crate) fn paths(&self) -> impl Iterator<Item = &Path> {
        let on_disk = self.files.iter().filter(|file| file.origin == Origin::Disk);
        on_disk.map(|file| &*file.path)
    }

    /// The kernels that its headers declare for its language.
    pub fn kernels(&self) -> impl Iterator<Item = &Signature> {
        let all = self.records().flat_map(|record| &record.kernels);
        all.filter(|signature| signature.language == self.language)
    }

    fn records(&self) -> impl Iterator<Item = &Record> {
        self.files.iter().filter_map(|file| file.record.as_ref())
    }

    /// A compiler's log, with the user's files and lines.
    ///
    /// `own_name` is what a compiler that ignores `#line` calls its input, unless that is in angle
    /// brackets.
    pub fn relocate(&self, log: &str, own_name: Option<&str>) -> String {
        self.listing.relocate(log, own_name)
    }
}

pub(crate) fn too_large(file: &str) -> Error {
    Error::TooLarge(file.into())
}
