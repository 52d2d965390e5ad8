//! Puts each included file in the place of its `#include`.
//!
//! The compiler decides every `#if`, so a file is written out wherever it might count. It is left
//! out only where it has a guard and has surely been included before, which keeps cycles finite
//! and shared headers from doubling.

use std::collections::{HashMap, HashSet};

use super::directives::{Directive, Kind, Outline};
use super::graph::{File, FileId};
use super::listing::Listing;
use super::names::SharedNames;
use super::{MAX_BYTES, MAX_DEPTH, MAX_INCLUDES, UNREAD_MARKER, too_large};
use crate::Error;
use crate::language::Language;

pub(super) struct Inliner<'a> {
    files: &'a [File],
    names: SharedNames<'a>,
    listing: Listing,
    /// The guarded files that the compiler has read by now, whichever branches it took to get here.
    included: HashSet<FileId>,
    /// The same in order, so that those of a branch can be forgotten at its end.
    trail: Vec<FileId>,
    /// The files that each macro guards.
    guarded_by: HashMap<&'a str, Vec<FileId>>,
    /// The macros with more than one definition. As a guard, one may hide a file that was never read.
    contested: HashSet<&'a str>,
    include_count: usize,
    /// The files with an `#include` that is left to the compiler.
    unread: HashSet<FileId>,
}

/// An `#if` whose `#endif` is still to come.
struct Conditional {
    /// The length of the trail at its start. A guard has none: once past it, the compiler has read
    /// what it encloses, now or earlier.
    trail: Option<usize>,
    /// The count of the listing's edits at its start.
    edits: usize,
}

impl<'a> Inliner<'a> {
    pub(super) fn new(files: &'a [File], names: SharedNames<'a>, predefined: &'a [String]) -> Self {
        let (included, trail, unread) = Default::default();
        let mut listing = Listing::default();
        // `Unit::thorough_text` relies on this being the first line.
        listing.push("#define SKC_CHECK_BRIEFLY\n");
        let mut guarded_by = HashMap::<_, Vec<_>>::new();
        for (id, file) in files.iter().enumerate() {
            if let Some(guard) = file.guard() {
                guarded_by.entry(guard).or_default().push(id);
            }
        }
        let mut defined: HashSet<&str> = predefined.iter().map(String::as_str).collect();
        let redefinitions = files.iter().flat_map(File::directives).filter_map(|kind| match kind {
            Kind::Define { name, .. } if !defined.insert(name) => Some(name.as_str()),
            _ => None,
        });
        let contested = redefinitions.collect();
        Self {
            files,
            names,
            listing,
            included,
            trail,
            guarded_by,
            contested,
            include_count: 0,
            unread,
        }
    }

    pub(super) fn add(&mut self, id: FileId) -> Result<(), Error> {
        self.include(id, 0)
    }

    /// The listing. A compiler that meets the end too soon blames the last line of `last`.
    pub(super) fn finish(mut self, last: Option<FileId>, language: Language) -> Listing {
        let last = last.map(|id| &self.files[id]);
        let name = last.map_or("skc", |file| &file.name);
        let line = last.map_or(1, |file| file.text.trim_end().lines().count().max(1));
        if self.unread.iter().any(|&id| self.files[id].record.is_none()) {
            self.listing.continue_at("skc's check that no file redefines a constant", 1);
            self.listing.push(&self.names.final_check(language));
        }
        if !self.unread.is_empty() && language == Language::OpenCl {
            self.listing.push("#ifdef SKC_FILE_UNREAD\n");
            self.listing.continue_at(name, line);
            self.listing.push(&format!("kernel void {UNREAD_MARKER}(void) {{}}\n#endif\n"));
        }
        self.listing.continue_at(name, line);
        self.listing.push("\n");
        self.listing
    }

    fn include(&mut self, id: FileId, depth: usize) -> Result<(), Error> {
        let file = &self.files[id];
        self.include_count += 1;
        if self.include_count > MAX_INCLUDES
            || self.listing.text.len() + file.text.len() > MAX_BYTES
        {
            return Err(too_large(&file.name));
        }
        let outline = match &file.outline {
            Ok(outline) => outline,
            Err(flaw) => {
                self.listing.error_at(&file.name, flaw.line, flaw.message);
                return Ok(());
            }
        };
        if self.included.contains(&id) {
            // This holds unless the driver, or a file that only it reads, touches the guard.
            if let Some(guard) = &outline.guard {
                self.listing.push(&format!("#ifndef {guard}\n"));
                self.listing.error_at(
                    &file.name,
                    1,
                    "skc lost track of this guard; use #pragma once",
                );
                self.listing.push("#endif\n");
            }
        } else if depth >= MAX_DEPTH {
            let message = format!("includes nest more than {MAX_DEPTH} deep; add an include guard");
            self.listing.error_at(&file.name, 1, &message);
        } else if outline.has_pragma_once {
            self.listing.push(&format!("#ifndef {}\n", file.once_macro()));
            self.write(id, outline, depth)?;
            self.listing.push("#endif\n");
        } else {
            self.write(id, outline, depth)?;
        }
        Ok(())
    }

    fn write(&mut self, id: FileId, outline: &'a Outline, depth: usize) -> Result<(), Error> {
        let File { name, text, includes, record, .. } = &self.files[id];
        self.listing.continue_at(name, 1);
        let (mut written, mut open) = (0, Vec::<Conditional>::new());
        for (index, directive) in outline.directives.iter().enumerate() {
            let Directive { bytes, lines, kind, .. } = directive;
            self.listing.push(&text[written..bytes.start]);
            written = bytes.end;
            let (own_text, edits) = (&text[bytes.clone()], self.listing.edits());
            let mut lines_shifted = false;
            match kind {
                Kind::If(_) if index == 0 && outline.guard.is_some() => {
                    self.remember(id);
                    let keeps_includes = outline
                        .guard
                        .as_ref()
                        .is_some_and(|guard| !self.contested.contains(&**guard));
                    let trail = (!keeps_includes).then_some(self.trail.len());
                    open.push(Conditional { trail, edits });
                    self.listing.push(own_text);
                }
                Kind::If(_) => {
                    if record.is_none() {
                        self.require_headers(name, &outline.directives, index);
                    }
                    open.push(Conditional {
                        trail: Some(self.trail.len()),
                        edits: self.listing.edits(),
                    });
                    self.listing.push(own_text);
                }
                Kind::Else(_) | Kind::EndIf => {
                    let conditional = open.last().expect("the scan has paired them");
                    for id in self.trail.drain(conditional.trail.unwrap_or(self.trail.len())..) {
                        self.included.remove(&id);
                    }
                    // The compiler ignores a `#line` in a branch that it leaves out.
                    lines_shifted = edits > conditional.edits;
                    open.truncate(open.len() - usize::from(*kind == Kind::EndIf));
                    self.listing.push(own_text);
                }
                Kind::Include { .. } | Kind::ComputedInclude => match includes.get(&index) {
                    Some(&included) => {
                        self.include(included, depth + 1)?;
                        lines_shifted = true;
                    }
                    None => {
                        self.unread.insert(id);
                        self.listing.push("#define SKC_FILE_UNREAD\n");
                        self.listing.continue_at(name, lines.start);
                        self.listing.push(own_text);
                    }
                },
                Kind::PragmaOnce => {
                    self.remember(id);
                    self.listing.push(&format!("#define {}\n", self.files[id].once_macro()));
                    lines_shifted = true;
                }
                Kind::Define { .. } | Kind::Undefine(_) => match self.names.objection(kind) {
                    Some(objection) => {
                        self.listing.error_at(name, lines.start, &objection);
                        lines_shifted = true;
                    }
                    None => {
                        self.notice_undefined_guard(kind);
                        self.listing.push(own_text);
                    }
                },
            }
            if lines_shifted {
                self.listing.continue_at(name, lines.end);
            }
        }
        self.listing.push(&text[written..]);
        Ok(())
    }

    /// Stops the compiler at a conditional that tests a macro of Rust's before its header.
    fn require_headers(&mut self, file: &str, directives: &'a [Directive], start: usize) {
        let edits = self.listing.edits();
        let mut branch = Some(start);
        while let Some(Directive {
            kind: Kind::If(test) | Kind::Else(test),
            lines,
            next_branch,
            ..
        }) = branch.map(|index| &directives[index])
        {
            for (name, header) in self.names.macros_in(test) {
                if !self.included.contains(&header) {
                    let header = &self.files[header].name;
                    let message =
                        format!("Rust defines {name} in {header}; include that before this line");
                    self.listing.push(&format!("#ifndef {name}\n"));
                    self.listing.error_at(file, lines.start, &message);
                    self.listing.push("#endif\n");
                }
            }
            branch = *next_branch;
        }
        if self.listing.edits() > edits {
            self.listing.continue_at(file, directives[start].lines.start);
        }
    }

    fn remember(&mut self, id: FileId) {
        if self.included.insert(id) {
            self.trail.push(id);
        }
    }

    /// A source may undefine a guard in order to include its file again.
    fn notice_undefined_guard(&mut self, directive: &Kind) {
        let Kind::Undefine(name) = directive else { return };
        for id in self.guarded_by.get(&**name).into_iter().flatten() {
            self.included.remove(id);
        }
    }
}
