//! Writes a header for `include_header!`, with a stamp that tells it what the script saw.

use skc_core::__private::{Export, Exported};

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

/// A Rust expression of type `&[Stamped]`.
fn stamp(exports: &[Export]) -> String {
    let mut text = String::from("&[\n");
    for export in exports {
        let runs = match export.what {
            Exported::Constant(_, value) => data_runs(value),
            _ => Vec::new(),
        };
        put!(&mut text, "({:#x}, &[", export.fingerprint);
        for (offset, bytes) in runs {
            put!(&mut text, "({offset}, b\"{}\"),", bytes.escape_ascii());
        }
        text.push_str("]),\n");
    }
    text + "]\n"
}
