//! Notes for the log of a failed build, where the compiler's words do not lead to the cause.

use std::collections::HashSet;

use super::Unit;
use super::directives::Kind;
use super::graph::File;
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
                        "A pointer's `const` counts too: `&[T]` has it, and `&mut [T]` does not.\n",
                    );
                }
            }
            let is_blamed = |before_line| log.contains(&format!("{}{before_line}", file.name));
            if file.record.is_some() && (is_blamed(':') || is_blamed('(')) {
                self.explain_rewritten_names(file, &mut notes);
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
