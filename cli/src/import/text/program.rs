//! All that the later stages know of a program's text.

use super::joins::Joins;
use super::outline::{File, Outline};
use super::source::Source;
use super::usage::Usage;

pub(crate) struct Text<'s> {
    pub(crate) outline: Outline<'s>,
    pub(crate) usage: Usage<'s>,
    pub(crate) joins: Joins<'s>,
    options: &'s [BuildOption],
}

/// A `-D`.
#[derive(Clone)]
pub(crate) struct BuildOption {
    pub(crate) name: String,
    /// `1` if none is given.
    pub(crate) value: String,
    /// As it was given, with any parameters.
    pub(crate) argument: String,
}

impl<'s> Text<'s> {
    pub(crate) fn new(files: &'s [File], options: &'s [BuildOption]) -> Self {
        let outline = Outline::new(files);
        let usage = Usage::new(&outline);
        let joins = Joins::new(files.iter().map(|file| &file.source), &usage);
        Self { outline, usage, joins, options }
    }

    pub(crate) fn source(&self, file: usize) -> &'s Source {
        self.outline.source(file)
    }

    pub(crate) fn option(&self, name: &str) -> Option<&'s BuildOption> {
        self.options.iter().rfind(|option| option.name == name)
    }

    /// The option of a name, unless the program replaces its value before any use.
    pub(crate) fn effective_option(&self, name: &str) -> Option<&'s BuildOption> {
        let replaced = self.usage.compiled_lines(name).next().map(|line| line.rank);
        let first_use = self.usage.first_use.get(name).copied().unwrap_or(usize::MAX);
        self.option(name).filter(|_| replaced.is_none_or(|rank| first_use < rank))
    }
}

impl From<String> for BuildOption {
    fn from(argument: String) -> Self {
        let (head, value) = argument.split_once('=').unwrap_or((&argument, "1"));
        let name = head.split('(').next().unwrap_or(head).trim();
        Self { name: name.into(), value: value.trim().into(), argument }
    }
}
