//! The paths by which a diff names files.

use std::fs;
use std::path::Path;

/// A file's path below the working directory, with no links and no `..`, which `git apply` refuses.
pub(crate) fn relative_path(file: &Path) -> Option<String> {
    let (file, folder) = (fs::canonicalize(file).ok()?, fs::canonicalize(".").ok()?);
    let parts = file.strip_prefix(folder).ok()?.iter().map(|part| part.to_str());
    Some(parts.collect::<Option<Vec<_>>>()?.join("/"))
        .filter(|path| !path.contains(char::is_control))
}
