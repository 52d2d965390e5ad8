//! Writes a header for `include_header!`, with a stamp that tells it what the script saw.

use std::slice;

use skc_core::__private::{Export, Exported, GenericArgument, Kind};

use super::cargo;
use crate::model::{Model, argument_words, c_word, data_runs};
use crate::{Error, Header, files};

/// It names no file for cargo to watch, so the script reruns on any change in its package.
pub(crate) fn write_header(header: &Header) -> Result<(), Error> {
    let stamp_path = cargo::generated_rust()?.join(format!("stamps/{}.rs", header.name()));
    let include = cargo::out_dir()?.join("include");
    header.write(include.join(header.name()))?;
    files::update(&stamp_path, &stamp(&header.exports)?)?;
    cargo::directive("metadata=include=", &include);
    Ok(())
}

/// A Rust expression for `Stamp::exports`.
fn stamp(exports: &[Export]) -> Result<String, Error> {
    let (mut plain, mut detailed) = (String::new(), String::new());
    for export in exports {
        let runs = match export.what {
            Exported::Constant(_, value) => data_runs(value),
            _ => Vec::new(),
        };
        let phantoms = phantom_words(export)?;
        if runs.is_empty() && phantoms.is_empty() {
            put!(&mut plain, "{:#x}_u64,\n", export.fingerprint);
            continue;
        }
        put!(&mut detailed, "({:#x}, &[", export.fingerprint);
        for (offset, bytes) in runs {
            put!(&mut detailed, "({offset}, b\"{}\"),", bytes.escape_ascii());
        }
        detailed.push_str("], &[");
        for word in phantoms {
            put!(&mut detailed, "&[{word:?}, \"skc_{}\"],", c_word(&word));
        }
        detailed.push_str("]),\n");
    }
    Ok(format!("(&[\n{plain}], &[\n{detailed}])\n"))
}

/// The names among a root's type arguments that are phantom, there or in a type that it holds.
///
/// They are part of its C name, and const code can learn them only from how the root is spelled.
fn phantom_words(root: &Export) -> Result<Vec<String>, Error> {
    let Exported::Type(mut ty) = root.what else { return Ok(Vec::new()) };
    while let Kind::Array(element, _) = ty.kind {
        ty = element;
    }
    let arguments = ty.item().map_or(&[][..], |item| item.arguments);
    if arguments.is_empty() {
        return Ok(Vec::new());
    }
    let model = Model::new(slice::from_ref(root))?;
    let held = model.types().filter_map(|named| named.ty.item()).flat_map(|item| item.arguments);
    let phantoms = held.filter(|argument| matches!(argument, GenericArgument::Phantom(_)));
    let phantoms = Vec::from_iter(phantoms.flat_map(argument_words));
    // A number may be written as any expression.
    let is_name =
        |word: &String| word.starts_with(|first: char| first.is_alphabetic() || first == '_');
    let words = arguments.iter().flat_map(argument_words).filter(is_name);
    Ok(words.filter(|word| phantoms.contains(word)).collect())
}
