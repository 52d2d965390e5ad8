//! The unit: a whole program as one text and its options, with no device in it.
//!
//! A driver, the cache of built programs and the check with clang all take the same unit. Its
//! includes are inlined, so it goes through one `clBuildProgram` and needs nothing on disk.

mod assemble;
mod directives;
mod graph;
mod inline;
mod listing;
mod names;
mod options;
mod sources;
mod swaps;

use std::collections::HashSet;
use std::path::Path;

use skc_core::__private::{Export, Exported};

pub(crate) use graph::read;
pub use sources::Sources;
pub use swaps::Spelled;

use self::directives::Kind;
use self::graph::{File, Origin};
use self::listing::Listing;
use self::options::Options;
use crate::header::record::{self, Record, Signature};
use crate::{Error, header};

/// The most text that a unit may have, with each file counted wherever it is included.
pub(crate) const MAX_BYTES: usize = 64 << 20;
pub(crate) const MAX_INCLUDES: usize = 1 << 16;
/// How deep includes may nest, as in clang and gcc.
const MAX_DEPTH: usize = 200;

/// A built program has a kernel of this name if its compiler met an `#include` that skc left to it.
pub const UNREAD_MARKER: &str = "skc__unread_include";

/// A program as a compiler gets it.
pub struct Unit {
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
    pub fn thorough_text(&self) -> String {
        ["//", self.text()].concat()
    }

    /// The options for `clBuildProgram`.
    pub fn options(&self) -> String {
        let folders = self.compiler_folders.iter().map(|folder| {
            if folder.contains(' ') { format!("-I \"{folder}\"") } else { format!("-I {folder}") }
        });
        Vec::from_iter(self.options.passed.iter().cloned().chain(folders)).join(" ")
    }

    pub(crate) fn clang_arguments(&self) -> Vec<String> {
        let folders = self.compiler_folders.iter().map(|folder| format!("-I{folder}"));
        self.options.for_clang().into_iter().chain(folders).collect()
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

    /// The kernels that its headers declare.
    pub fn kernels(&self) -> impl Iterator<Item = &Signature> {
        self.records().flat_map(|record| &record.kernels)
    }

    /// The types and constants that those headers were made from. An `#if` may leave out any other.
    pub fn definitions(&self) -> Definitions {
        let declaring = self.records().filter(|record| !record.kernels.is_empty());
        Definitions(declaring.flat_map(|record| &record.exports).copied().collect())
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

    /// Adds what skc knows to the log of a failed build.
    pub fn explain(&self, log: &mut String) {
        let mut notes = String::new();
        for file in &self.files {
            let kernels = file.record.iter().flat_map(|record| &record.kernels);
            for Signature { name, .. } in kernels {
                if log.contains(&format!("conflicting types for '{name}'"))
                    && let Some(prototype) = header::prototype_of(&file.text, name)
                {
                    put!(&mut notes, "Rust declares it as:\n{prototype}\n");
                }
            }
            if file.record.is_some() && log.contains(&format!("{}:", file.name)) {
                self.explain_rewritten_names(file, &mut notes);
            }
            if log.contains("not found")
                && file.directives().any(|kind| *kind == Kind::ComputedInclude)
            {
                let limit = "skc cannot follow that, so the driver looks for the file on disk";
                put!(&mut notes, "{} has an `#include` of a macro; {limit}\n", file.name);
            }
        }
        if log.contains("unknown type name") || log.contains("undeclared identifier") {
            for name in &self.unused_headers {
                put!(&mut notes, "no source has `#include \"{name}\"`\n");
            }
        }
        log.push_str(&notes);
    }

    /// A macro that has the name of a field or a parameter breaks the header, far from its cause.
    fn explain_rewritten_names(&self, generated: &File, notes: &mut String) {
        let defines =
            self.files.iter().filter(|file| file.name != generated.name).flat_map(File::directives);
        let mut macros: HashSet<&str> = self.options.macros.iter().map(String::as_str).collect();
        macros.extend(defines.filter_map(|kind| match kind {
            Kind::Define { name, body } if !body.starts_with('(') => Some(name.as_str()),
            _ => None,
        }));
        for member in header::member_names(&generated.text) {
            if macros.remove(member) {
                let remedy = "rename the macro, or the Rust item with `#[skc(name = \"...\")]`";
                put!(
                    notes,
                    "the macro `{member}` rewrites that name in {}; {remedy}\n",
                    generated.name
                );
            }
        }
    }
}

/// The types and constants that a program was built with.
pub struct Definitions(HashSet<u64>);

impl Definitions {
    /// The first of a module's types and constants that the program lacks, or has otherwise.
    pub fn first_missing<'a>(&self, module: &'a [Export]) -> Option<&'a Export> {
        let mut data = module.iter().filter(|export| !matches!(export.what, Exported::Kernel(_)));
        data.find(|export| !self.0.contains(&record::digest(export)))
    }
}

pub(crate) fn too_large(file: &str) -> Error {
    Error::TooLarge(file.into())
}
