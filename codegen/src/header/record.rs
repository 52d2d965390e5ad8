//! The record at the end of a header: all that skc needs to know of a header that is only text.
//!
//! It is one comment, whose lines each start with a word that says what they hold:
//!
//! ```text
//! /* skc record 1
//! names TILE Mode MODE_FAST blur
//! exports 8c1f0e55d2a7b930 1b7d44c09e63f2a8
//! kernel blur 5e0c7a11b4d8f362 out mode=Mode
//! text 8120 d94b6f0a3c57e181
//! */
//! ```
//!
//! `names` are the C names that the header takes. `exports` has a [`digest`] of each type and
//! constant. `kernel` has the fingerprint and the parameters of an OpenCL kernel, each with the
//! names of its enum or newtype, and `cuda` has the same for a CUDA kernel. `text` counts the bytes
//! above it, and has their checksum. Spaces at the ends of lines do not count, since editors trim them.

use std::borrow::Cow;
use std::hash::Hasher;

use skc_core::__private::{Export, Exported, Kernel, Kind, Type};

use crate::language::Language;
use crate::model::{Definition, Model, QuickHasher, TypeMap, hash_value};

/// No doc comment can start a line like this, since each of its lines gets `//`.
pub(crate) const OPENING: &str = "/* skc record ";
const VERSION: &str = "1";
const WIDTH: usize = 100;

#[derive(Default)]
pub(crate) struct Record {
    pub(crate) names: Vec<String>,
    pub(crate) exports: Vec<u64>,
    pub(crate) kernels: Vec<Signature>,
}

/// A kernel as a header declares it.
#[derive(Clone)]
pub struct Signature {
    /// Its name in C.
    pub name: String,
    /// As in the description of a call.
    pub fingerprint: u64,
    pub(crate) language: Language,
    pub(crate) parameters: Vec<Parameter>,
}

#[derive(Clone)]
pub(crate) struct Parameter {
    pub(crate) name: String,
    /// The enums, newtypes and aliases that rightly spell its type, or that of its elements.
    pub(crate) types: Vec<String>,
}

/// The text has a record that was edited, or that another version of skc wrote.
pub(crate) struct Altered;

/// Tells an export from any other definition of its name. It covers a constant's value.
pub(crate) fn digest(export: &Export) -> u64 {
    match export.what {
        Exported::Constant(_, value) => hash_value(export.fingerprint, value),
        _ => export.fingerprint,
    }
}

/// Appends the record to a finished header.
pub(super) fn write(text: &mut String, model: &Model, exports: &[Export]) {
    text.extend(["\n", OPENING, VERSION, "\n"]);
    let names = model.definitions.iter().flat_map(Definition::names);
    write_list(text, "names", names);
    let data = exports.iter().filter(|export| !matches!(export.what, Exported::Kernel(_)));
    write_list(text, "exports", data.map(|export| format!("{:016x}", digest(export))));

    let mut aliases = TypeMap::<Vec<&str>>::default();
    for definition in &model.definitions {
        if let Definition::Alias(alias, ty) = definition {
            aliases.entry(ty.id).or_default().push(alias.name);
        }
    }
    for definition in &model.definitions {
        if let Definition::Kernel(kernel) = definition {
            let keys = [("kernel", kernel.apis.has_opencl()), ("cuda", kernel.apis.has_cuda())];
            for (key, _) in keys.into_iter().filter(|&(_, is_declared)| is_declared) {
                text.push_str(key);
                write_kernel(text, model, &aliases, kernel);
            }
        }
    }

    // The first line is left out, since text that is put in front may join it.
    let covered = trimmed(text.split_once('\n').map_or("", |(_, rest)| rest));
    let summary = format!("text {} {:016x}\n*/\n", covered.len(), checksum(covered.as_bytes()));
    text.push_str(&summary);
}

fn write_list(text: &mut String, key: &str, words: impl Iterator<Item = impl AsRef<str>>) {
    let mut line = String::from(key);
    for word in words {
        let word = word.as_ref();
        if line.len() > key.len() && line.len() + word.len() >= WIDTH {
            text.extend([&line, "\n"]);
            line.truncate(key.len());
        }
        line.extend([" ", word]);
    }
    if line.len() > key.len() {
        text.extend([&line, "\n"]);
    }
}

fn write_kernel(text: &mut String, model: &Model, aliases: &TypeMap<Vec<&str>>, kernel: &Kernel) {
    put!(text, " {} {:016x}", kernel.item.name, kernel.fingerprint);
    for parameter in kernel.parameters {
        text.extend([" ", parameter.name]);
        let mut next = parameter.passing.ty().map(|ty| ty.get());
        while let Some((ty, wrapped)) = next.and_then(as_typedef) {
            let own = model.named(ty).map(|named| &*named.name);
            for name in own.iter().chain(aliases.get(&ty.id).into_iter().flatten()) {
                text.extend(["=", name]);
            }
            next = Some(wrapped);
        }
    }
    text.push('\n');
}

/// A newtype or an enum without data, which C cannot tell from the type beside it.
fn as_typedef(ty: &'static Type) -> Option<(&'static Type, &'static Type)> {
    match &ty.kind {
        Kind::Newtype(newtype) => Some((ty, newtype.field.ty.get())),
        Kind::Enum(plain) if !plain.has_data => Some((ty, plain.tag_type.get())),
        _ => None,
    }
}

/// A text with no spaces at the ends of its lines. Most have none, which is quick to see.
fn trimmed(text: &str) -> Cow<'_, str> {
    const SPACES: [char; 3] = [' ', '\t', '\r'];
    let is_space = |byte: u8| (byte == b' ') | (byte == b'\t') | (byte == b'\r');
    let pairs = text.as_bytes().iter().zip(text.as_bytes().get(1..).unwrap_or_default());
    // With no way out, the loop is vectorised.
    if !pairs.fold(false, |found, (&last, &next)| found | (is_space(last) & (next == b'\n'))) {
        return text.into();
    }
    text.lines().flat_map(|line| [line.trim_end_matches(SPACES), "\n"]).collect()
}

fn checksum(bytes: &[u8]) -> u64 {
    let mut hasher = QuickHasher::default();
    hasher.write(bytes);
    hasher.finish()
}

/// What the generated headers in a text say, if it holds any.
pub(crate) fn read(text: &str) -> Result<Option<Record>, Altered> {
    if !text.contains(OPENING) {
        return Ok(None);
    }
    let (text, mut record) = (trimmed(text), None);
    for (opening, _) in text.match_indices(OPENING) {
        if opening == 0 || text[..opening].ends_with('\n') {
            record.get_or_insert_with(Record::default).add(&text, opening).ok_or(Altered)?;
        }
    }
    Ok(record)
}

impl Record {
    pub(crate) fn declares_kernels(&self) -> bool {
        !self.kernels.is_empty()
    }

    /// Reads the record that opens at an offset.
    fn add(&mut self, text: &str, opening: usize) -> Option<()> {
        let number = |word: &str| u64::from_str_radix(word, 16).ok();
        let mut rest = text[opening + OPENING.len()..].strip_prefix(VERSION)?.strip_prefix('\n')?;
        while let Some((line, below)) = rest.split_once('\n') {
            let mut words = line.split_ascii_whitespace();
            match words.next()? {
                "names" => self.names.extend(words.map(String::from)),
                "exports" => self.exports.extend(words.map(number).collect::<Option<Vec<_>>>()?),
                key @ ("kernel" | "cuda") => self.kernels.push(Signature {
                    language: if key == "cuda" { Language::Cuda } else { Language::OpenCl },
                    name: words.next()?.into(),
                    fingerprint: number(words.next()?)?,
                    parameters: words.map(Parameter::parse).collect(),
                }),
                "text" => {
                    let end = text.len() - rest.len();
                    let start = end.checked_sub(words.next()?.parse().ok()?)?;
                    let (before, covered) = text.as_bytes()[..end].split_at(start);
                    let is_whole =
                        before.ends_with(b"\n") && checksum(covered) == number(words.next()?)?;
                    return is_whole.then_some(());
                }
                _ => return None,
            }
            rest = below;
        }
        None
    }
}

impl Parameter {
    fn parse(word: &str) -> Self {
        let mut parts = word.split('=').map(String::from);
        Self { name: parts.next().unwrap_or_default(), types: parts.collect() }
    }
}
