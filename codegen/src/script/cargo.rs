//! Talking to cargo. It reads a line at a time, so no directive may hold a line break.

use std::path::{Path, PathBuf};
use std::sync::Once;
use std::{env, fs};

use crate::Error;

/// The folder under `OUT_DIR` in which skc leaves the Rust that its macros include.
pub(super) fn generated_rust() -> Result<PathBuf, Error> {
    let folder = out_dir()?.join("skc");
    // What an earlier version of the script wrote must not pass for current.
    static FORGET: Once = Once::new();
    FORGET.call_once(|| _ = fs::remove_dir_all(&folder));
    Ok(folder)
}

pub(super) fn out_dir() -> Result<PathBuf, Error> {
    env::var_os("OUT_DIR").map(PathBuf::from).ok_or(Error::NoOutDir)
}

/// Prints `cargo::{key}{path}`, unless the path cannot stand in a directive.
pub(super) fn directive(key: &str, path: &Path) {
    if let Some(path) = path.to_str().filter(|path| !path.contains(['\n', '\r'])) {
        println!("cargo::{key}{path}");
    }
}

pub(super) fn warn(text: &str) {
    text.lines().for_each(|line| println!("cargo::warning={line}"));
}

/// Reruns the script when a file, or anything in a folder, changes.
///
/// Cargo watches the whole package until a script names one path. The script may read other files
/// of the package, so those are named too.
pub(super) fn watch(path: &Path) {
    static PACKAGE: Once = Once::new();
    PACKAGE.call_once(|| {
        if let (Some(package), Ok(out_dir)) = (env::var_os("CARGO_MANIFEST_DIR"), out_dir()) {
            watch_entries(package.as_ref(), &out_dir);
        }
    });
    directive("rerun-if-changed=", path);
}

/// Leaves out hidden entries and cargo's own output, which changes in every build.
fn watch_entries(folder: &Path, out_dir: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        let is_output = out_dir.starts_with(&path) || path.join("CACHEDIR.TAG").exists();
        // Cargo takes a broken link for a change.
        if !is_hidden && !is_output && path.exists() {
            directive("rerun-if-changed=", &path);
        }
    }
}
