//! Lets headers that agree on a definition be included together, and stops those that do not.
//!
//! Each definition has a macro that holds its fingerprint. Those are defined after all the
//! definitions, so until then one says whether an earlier header has had the same name.

use std::fmt;

use skc_core::__private::{Form, Value, mix};

use super::{constant, types};
use crate::model::{Definition, Model, Named, innermost, is_macro};

pub(super) struct Guards<'a>(Vec<Guard<'a>>);

pub(super) struct Guard<'a> {
    pub(super) name: GuardName<'a>,
    /// Whether C refuses a repeat of the definition. A macro or a prototype may stand twice.
    pub(super) is_needed: bool,
    fingerprint: u64,
    /// The names that must not be macros yet, since the definition would silently replace them.
    macros: Vec<String>,
}

/// A prefix for one of C's name spaces, and the name in it.
pub(super) struct GuardName<'a>(&'static str, &'a str);

impl<'a> Guards<'a> {
    pub(super) fn new(model: &'a Model) -> Self {
        Self(model.definitions.iter().map(|definition| Guard::new(model, definition)).collect())
    }

    /// In the order of the model's definitions.
    pub(super) fn iter(&self) -> impl Iterator<Item = &Guard<'a>> {
        self.0.iter()
    }

    /// Sums up every definition.
    pub(super) fn fingerprint(&self, start: u64) -> u64 {
        self.iter().fold(start, |sum, guard| mix(sum, guard.fingerprint))
    }

    /// Refuses macros of our names that are not from another skc header.
    pub(super) fn write_taken_names(&self, text: &mut String) {
        const OPENING: &str = "// ---- No other macro may have these names ----\n\n#if";
        let mut keyword = OPENING;
        for Guard { name, macros, .. } in self.iter().filter(|guard| !guard.macros.is_empty()) {
            let tests = Vec::from_iter(macros.iter().map(|name| format!("defined({name})")));
            let lines = Vec::from_iter(tests.chunks(3).map(|tests| tests.join(" || ")));
            let is_taken = match &tests[..] {
                [only] => only.clone(),
                _ => format!("({})", lines.join(" \\\n    || ")),
            };
            put!(text, "{keyword} !defined({name}) && {is_taken}\n");
            let or_macro = if *macros == [name.1] { "" } else { " or one of its macros" };
            put!(text, "#error \"there is another definition of {}{or_macro}\"\n", name.1);
            keyword = "#elif";
        }
        if keyword != OPENING {
            text.push_str("#endif\n\n");
        }
    }

    pub(super) fn write_fingerprints(&self, text: &mut String) {
        if !self.0.is_empty() {
            text.push_str(
                "// ---- Another header may have these too, but not different ones ----\n\n",
            );
        }
        for Guard { name, fingerprint, .. } in self.iter() {
            put!(text, "#ifndef {name}\n#define {name} {fingerprint:#018x}u\n");
            put!(text, "#elif {name} != {fingerprint:#018x}u\n");
            text.extend(["#error \"there is another definition of ", name.1, "\"\n#endif\n"]);
        }
        text.push('\n');
    }
}

impl<'a> Guard<'a> {
    fn new(model: &Model, definition: &'a Definition) -> Self {
        let plain = |name, fingerprint| Self {
            name: GuardName("SKC_NAME_", name),
            is_needed: true,
            fingerprint,
            macros: Vec::new(),
        };
        match *definition {
            Definition::Type(ref named) => Self {
                name: GuardName(
                    if named.has_typedef() { "SKC_NAME_" } else { "SKC_TAG_" },
                    &named.name,
                ),
                is_needed: true,
                fingerprint: type_fingerprint(model, named),
                macros: types::macros(named),
            },
            Definition::Alias(item, ty) => plain(item.name, mix(item.hash, ty.summary.fingerprint)),
            Definition::Constant(item, value) => Self {
                is_needed: item.form == Form::Enumerator
                    || matches!(value, Value::Typed(ty, _) if !is_macro(ty.get())),
                macros: vec![item.name.into()],
                ..plain(item.name, constant::fingerprint(model, item, value))
            },
            Definition::Kernel(kernel) => Self {
                name: GuardName("SKC_KERNEL_", kernel.item.name),
                is_needed: false,
                ..plain(kernel.item.name, kernel.fingerprint)
            },
        }
    }
}

fn type_fingerprint(model: &Model, named: &Named) -> u64 {
    let mut fingerprint = mix(named.item.hash, named.ty.summary.fingerprint);
    // To C, an instance of a generic type under another name is another type.
    if let Some(body) = named.body.as_ref().filter(|_| model.renames_instances) {
        body.for_each_leaf(&mut |leaf| {
            if let Some(held) = model.named(innermost(leaf.ty).0).filter(|held| held.is_renamed()) {
                fingerprint = mix(fingerprint, held.item.hash);
            }
        });
    }
    fingerprint
}

impl fmt::Display for GuardName<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.0)?;
        f.write_str(self.1)
    }
}
