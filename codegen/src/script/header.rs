//! Writes a header for `include_header!`, with a stamp that tells it what the script saw.

use skc_core::__private::{Export, Exported, GenericArgument, Kind};

use super::cargo;
use crate::model::data_runs;
use crate::{Error, Header, files};

/// It names no file for cargo to watch, so the script reruns on any change in its package.
pub(crate) fn write_header(header: &Header) -> Result<(), Error> {
    let stamp_path = cargo::generated_rust()?.join(format!("stamps/{}.rs", header.name()));
    let include = cargo::out_dir()?.join("include");
    header.write(include.join(header.name()))?;
    files::update(&stamp_path, &stamp(&header.exports))?;
    cargo::directive("metadata=include=", &include);
    Ok(())
}

/// A Rust expression for `Stamp::exports`.
fn stamp(exports: &[Export]) -> String {
    let (mut plain, mut detailed) = (String::new(), String::new());
    for export in exports {
        let runs = match export.what {
            Exported::Constant(_, value) => data_runs(value),
            _ => Vec::new(),
        };
        let phantoms = phantom_arguments(export);
        if runs.is_empty() && phantoms.is_empty() {
            put!(&mut plain, "{:#x}_u64,\n", export.fingerprint);
            continue;
        }
        put!(&mut detailed, "({:#x}, &[", export.fingerprint);
        for (offset, bytes) in runs {
            put!(&mut detailed, "({offset}, b\"{}\"),", bytes.escape_ascii());
        }
        put!(&mut detailed, "], &{phantoms:?}),\n");
    }
    format!("(&[\n{plain}], &[\n{detailed}])\n")
}

/// The position and the hash of each phantom argument of a root.
fn phantom_arguments(root: &Export) -> Vec<(usize, u64)> {
    let Exported::Type(mut ty) = root.what else { return Vec::new() };
    while let Kind::Array(element, _) = ty.kind {
        ty = element;
    }
    let Some(item) = ty.item() else { return Vec::new() };
    let phantom = |(position, argument): (usize, &GenericArgument)| match argument {
        GenericArgument::Type { name, is_phantom: true } => {
            Some((position, skc_names::argument_hash(item.rust_name, name())))
        }
        _ => None,
    };
    item.arguments.iter().enumerate().filter_map(phantom).collect()
}
