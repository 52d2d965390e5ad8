//! Notes for the log of a failed build, where the compiler's words do not lead to the cause.

use std::collections::{BTreeSet, HashSet};

use skc_core::__private::Scalar;

use super::Unit;
use super::directives::Kind;
use super::graph::{File, Origin};
use crate::header;
use crate::header::record::Signature;
use crate::language::Language;

/// How clang and NVRTC say that they do not know a name.
const UNKNOWN_NAME: [&str; 3] = ["unknown type name", "undeclared identifier", "is undefined"];

impl Unit {
    /// The log of a failed build, [relocated](Self::relocate), and with what skc knows added.
    pub fn explain(&self, log: &str, own_name: Option<&str>) -> String {
        let (log, mut notes) = (self.relocate(log, own_name), String::new());
        for file in &self.files {
            let kernels = file.record.iter().flat_map(|record| &record.kernels);
            for Signature { name, .. } in kernels.filter(|it| it.language == self.language) {
                if reports_conflict(&log, name) {
                    notes.extend(header::quote_prototype(&file.text, name, self.language));
                    notes.push_str(
                        "Each type must match, down to its sign and a pointer's `const`.\n",
                    );
                }
            }
            let is_blamed = |before_line| log.contains(&format!("{}{before_line}", file.name));
            if file.record.is_some() && (is_blamed(':') || is_blamed('(')) {
                self.explain_rewritten_names(file, &mut notes);
            }
            if file.origin == Origin::Given && is_missing_an_include(file, &log) {
                let remedy =
                    "load it with `file` or `embedded`, or pass what it includes to `include`";
                put!(&mut notes, "{} is in memory, so no file is beside it; {remedy}\n", file.name);
            }
            if log.contains("not found")
                && file.directives().any(|kind| *kind == Kind::ComputedInclude)
            {
                let limit = "skc cannot follow that, so the driver looks for the file on disk";
                put!(&mut notes, "{} has an `#include` of a macro; {limit}\n", file.name);
            }
        }
        if log.contains("file not found") {
            let used = self.files.iter().filter(|file| file.record.is_some());
            let headers = Vec::from_iter(used.map(|file| &file.name).chain(&self.unused_headers));
            put!(&mut notes, "the generated headers that the builder was given are {headers:?}\n");
        }
        for name in unknown_names(&log) {
            self.explain_unknown_name(name, &mut notes);
        }
        if UNKNOWN_NAME.iter().any(|words| log.contains(words)) {
            for name in &self.unused_headers {
                put!(&mut notes, "no source has `#include \"{name}\"`\n");
            }
        }
        if self.language == Language::Cuda && log.contains("open source file") {
            let remedy = "for the toolkit's, add an option such as `-I /usr/local/cuda/include`";
            put!(&mut notes, "NVRTC has no headers of its own; {remedy}\n");
        }
        log + &notes
    }

    fn explain_unknown_name(&self, name: &str, notes: &mut String) {
        let defined = || self.records().flat_map(|record| &record.names);
        let ending = format!("_{}", skc_names::screaming_snake_case(name));
        let element = name.trim_end_matches(|last: char| last.is_ascii_digit());
        if self.language == Language::Cuda && Scalar::ALL.iter().any(|it| it.name() == element) {
            put!(notes, "CUDA has no `{name}`; write `skc_{name}`\n");
        } else if !name.starts_with(char::is_uppercase) || defined().any(|it| it == name) {
            // It is likely the user's own, or was used before the `#include`.
        } else if let Some(meant) = defined().find(|it| it.ends_with(&ending)) {
            put!(notes, "`{name}` may be the header's `{meant}`\n");
        } else if self.records().next().is_some() && self.unused_headers.is_empty() {
            put!(
                notes,
                "no header has `{name}`; if Rust defines it, make it `pub` in its module\n"
            );
        }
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

/// Whether a log says that a kernel's definition differs from its prototype.
fn reports_conflict(log: &str, kernel: &str) -> bool {
    log.contains(&format!("conflicting types for '{kernel}'"))
        || log.contains(&format!("overloaded function \"{kernel}\" has \"C\" linkage"))
        || log.contains(&format!("incompatible with previous \"{kernel}\""))
}

/// The first few names that a log calls unknown.
fn unknown_names(log: &str) -> BTreeSet<&str> {
    let lines = log.lines().filter(|line| UNKNOWN_NAME.iter().any(|words| line.contains(words)));
    lines.filter_map(|line| line.rsplit(['\'', '"']).nth(1)).take(4).collect()
}

fn is_missing_an_include(file: &File, log: &str) -> bool {
    file.directives().any(|kind| match kind {
        Kind::Include { name, is_quoted: true } => {
            log.contains(&format!("'{name}' file not found"))
                || log.contains(&format!("open source file \"{name}\""))
        }
        _ => false,
    })
}
