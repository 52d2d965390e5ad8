//! The files that an import writes.

use std::fs;
use std::path::Path;

use crate::Result;

/// Refuses to replace a file of another kind, which keeps a slip of the hand from costing a C file.
pub(super) fn check(path: &Path, extensions: &[&str]) -> Result<()> {
    if path.is_file() && !extensions.iter().any(|it| path.extension() == Some(it.as_ref())) {
        let (path, kind) = (path.display(), extensions.join(" or ."));
        return Err(format!("{path} exists and is not a .{kind} file; choose another name").into());
    }
    Ok(())
}

/// Refuses to lose what a file holds, since the user may have written or edited it.
pub(super) fn check_unchanged(path: &Path, contents: &[u8]) -> Result<()> {
    let is_lost = |old: Vec<u8>| !old.is_empty() && old != contents;
    if path.is_file() && fs::read(path).map_or(true, is_lost) {
        let remedy = "choose another name, or pass --force to replace it";
        return Err(format!("{} exists, and holds something else; {remedy}", path.display()).into());
    }
    Ok(())
}

/// A file is replaced in one step, so a failure leaves the old one whole.
pub(super) fn write(path: &Path, contents: &[u8]) -> Result<()> {
    // A device or a pipe, such as /dev/stdout, cannot be replaced.
    let is_special = path.exists() && !path.is_file();
    let written = if is_special {
        fs::write(path, contents)
    } else {
        skc_codegen::__private::replace_file(path, contents)
    };
    written.map_err(|cause| format!("cannot write {}: {cause}", path.display()).into())
}
