//! Guards the names that Rust gives a program against its sources and its options.
//!
//! C lets a second `#define` win, and reads an unknown name in `#if` as 0. Either would give a
//! kernel another value than the host has, with at most a warning.

use std::collections::{BTreeMap, HashMap};

use super::directives::{Kind, words};
use super::graph::{File, FileId};
use crate::Error;
use crate::language::Language;

pub(super) struct SharedNames<'a> {
    files: &'a [File],
    names: BTreeMap<&'a str, SharedName<'a>>,
    /// The sources' own macros that expand to one of Rust's, with its name.
    derived: HashMap<&'a str, &'a str>,
}

struct SharedName<'a> {
    /// The first header that has it.
    header: FileId,
    /// If it is a macro, what each header defines it as. Sources may choose among headers.
    bodies: Vec<&'a str>,
}

impl<'a> SharedNames<'a> {
    pub(super) fn new(files: &'a [File]) -> Self {
        let mut names = BTreeMap::new();
        for (header, file) in files.iter().enumerate() {
            let Some(record) = &file.record else { continue };
            // A header's own definition is the first. Any later one is in its user's verbatim C.
            let mut bodies = HashMap::new();
            for kind in file.directives() {
                if let Kind::Define { name, body } = kind {
                    bodies.entry(name).or_insert(body.as_str());
                }
            }
            for name in &record.names {
                let shared = names.entry(name.as_str());
                let shared = shared.or_insert(SharedName { header, bodies: Vec::new() });
                shared.bodies.extend(bodies.get(name));
            }
        }
        Self { files, names, derived: HashMap::new() }
    }

    /// Refuses a macro that is defined for the whole program, if a header has its name.
    pub(super) fn check_unused(&self, name: &str) -> Result<(), Error> {
        match self.names.get(name) {
            Some(shared) => Err(Error::InvalidDefine {
                name: name.into(),
                reason: format!(
                    "Rust already defines it in {}; remove one of the two",
                    self.header_name(shared)
                ),
            }),
            None => Ok(()),
        }
    }

    /// Why a directive must not take effect, if it would change what a name of Rust's means.
    pub(super) fn objection(&mut self, directive: &'a Kind) -> Option<String> {
        let (name, body) = match directive {
            Kind::Define { name, body } => (name, Some(body)),
            Kind::Undefine(name) => (name, None),
            _ => return None,
        };
        let Some(shared) = self.names.get(&**name) else {
            match body.and_then(|body| self.macros_in(body).next()) {
                Some((used, _)) => self.derived.insert(name, used),
                None => self.derived.remove(&**name),
            };
            return None;
        };
        let is_harmless = match (body, &shared.bodies[..]) {
            // A function-like macro leaves a type or a kernel of its name alone.
            (body, []) => body.is_none_or(|body| body.starts_with('(')),
            (Some(body), bodies) => bodies.iter().any(|own| tokens(own).eq(tokens(body))),
            (None, _) => false,
        };
        let header = self.header_name(shared);
        (!is_harmless).then(|| {
            format!("Rust defines {name} in {header}; remove this line, or change it in Rust")
        })
    }

    /// Each of Rust's macros that some code depends on, with the header that has it.
    pub(super) fn macros_in(&self, code: &'a str) -> impl Iterator<Item = (&'a str, FileId)> {
        words(code).filter_map(|word| {
            let name = self.derived.get(word).copied().unwrap_or(word);
            let shared = self.names.get(name).filter(|shared| !shared.bodies.is_empty())?;
            Some((name, shared.header))
        })
    }

    /// C that fails if any of Rust's macros is no longer what its header made it. That covers the
    /// files that only the compiler reads.
    pub(super) fn final_check(&self, language: Language) -> String {
        let mut text = String::from(match language {
            Language::OpenCl => "#pragma clang diagnostic error \"-Wmacro-redefined\"\n",
            Language::Cuda => "#pragma nv_diag_error bad_macro_redef\n",
        });
        for (name, shared) in &self.names {
            if let [body] = shared.bodies[..] {
                put!(&mut text, "#ifdef {name}\n#define {name}{body}\n#endif\n");
            }
        }
        text
    }

    fn header_name(&self, shared: &SharedName) -> &str {
        &self.files[shared.header].name
    }
}

fn tokens(body: &str) -> impl Iterator<Item = &str> {
    body.split_ascii_whitespace()
}
