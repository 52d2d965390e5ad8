//! A folder of kernels that `build.rs` puts into the program.

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};
use std::{fmt, fs};

use super::cargo;
use crate::unit::{self, MAX_BYTES, MAX_INCLUDES};
use crate::{Error, files};

/// The files of a folder, held in the program so that it runs anywhere.
///
/// `build.rs` calls [`Folder::embed`], and the crate gets the same folder from
/// [`include_folder!`](crate::include_folder). Build one of its files with
/// [`Sources::embedded`](crate::Sources::embedded).
#[derive(Clone)]
pub struct Folder(Contents);

/// The folder's path, and each file's path inside it with its text.
#[derive(Clone)]
enum Contents {
    Read(String, Arc<[(String, String)]>),
    Embedded(&'static str, EmbeddedFiles),
}

type EmbeddedFiles = &'static [(&'static str, &'static str)];

impl Folder {
    /// From `build.rs`, reads a folder and all below it for [`include_folder!`](crate::include_folder).
    ///
    /// `path` starts at the package's root. Names that start with a dot are left out. The script
    /// reruns when a file in the folder is changed, added or removed.
    ///
    /// # Errors
    ///
    /// If the folder cannot be read, or has more than 64 MiB or 65,536 entries.
    pub fn embed(path: &str) -> Result<Self, Error> {
        /// A Rust expression for each folder so far.
        static INDEX: Mutex<String> = Mutex::new(String::new());

        let index_path = cargo::generated_rust()?.join("folders.rs");
        cargo::watch(path.as_ref());
        let files = read_all(path.as_ref())?;
        let index = &mut *INDEX.lock().unwrap_or_else(PoisonError::into_inner);
        put!(index, "({path:?}, &[\n");
        files.iter().for_each(|(name, text)| put!(index, "({name:?}, {text:?}),\n"));
        index.push_str("]),\n");
        files::update(&index_path, &format!("&[\n{index}]\n"))?;
        Ok(Self(Contents::Read(path.into(), files.into())))
    }

    pub(crate) fn path(&self) -> &str {
        match &self.0 {
            Contents::Read(path, _) => path,
            Contents::Embedded(path, _) => path,
        }
    }

    pub(crate) fn files(&self) -> Vec<(&str, &str)> {
        match &self.0 {
            Contents::Read(_, files) => {
                files.iter().map(|(name, text)| (&**name, &**text)).collect()
            }
            Contents::Embedded(_, files) => files.to_vec(),
        }
    }
}

/// What `include_folder!` expands to. `folders` are those that the build script read.
#[track_caller]
pub const fn embedded_folder(path: &'static str, mut folders: &[(&str, EmbeddedFiles)]) -> Folder {
    while let [(candidate, files), rest @ ..] = folders {
        if are_equal(candidate.as_bytes(), path.as_bytes()) {
            return Folder(Contents::Embedded(path, files));
        }
        folders = rest;
    }
    panic!("build.rs does not call `Folder::embed` with this path, spelled the same way");
}

const fn are_equal(mut left: &[u8], mut right: &[u8]) -> bool {
    while let ([first, left_rest @ ..], [second, right_rest @ ..]) = (left, right)
        && *first == *second
    {
        (left, right) = (left_rest, right_rest);
    }
    left.is_empty() && right.is_empty()
}

/// Each file's path from `root` and its text, in the order of the paths.
fn read_all(root: &Path) -> Result<Vec<(String, String)>, Error> {
    let (mut files, mut entries, mut bytes) = (Vec::new(), 0, 0);
    let mut pending = vec![(root.to_owned(), String::new())];
    while let Some((folder, prefix)) = pending.pop() {
        for entry in fs::read_dir(&folder).map_err(Error::io(&folder))? {
            let entry = entry.map_err(Error::io(&folder))?;
            let (path, own_name) = (entry.path(), entry.file_name());
            let name = format!("{prefix}{}", own_name.to_string_lossy());
            if own_name.as_encoded_bytes().starts_with(b".") {
                continue;
            } else if path.is_dir() {
                pending.push((path, name + "/"));
            } else if path.is_file() {
                let text = unit::read(&path)?;
                bytes += text.len();
                files.push((name, text));
            }
            entries += 1;
            if entries > MAX_INCLUDES || bytes > MAX_BYTES {
                return Err(unit::too_large(&root.to_string_lossy()));
            }
        }
    }
    files.sort();
    Ok(files)
}

impl fmt::Debug for Folder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Folder").field(&self.path()).finish()
    }
}

/// The [`Folder`] that `build.rs` read with [`Folder::embed`], given the same path.
///
/// ```text
/// static KERNELS: Folder = include_folder!("kernels");
/// let program = Program::builder(&device).embedded(&KERNELS, "blur/main.cl").build()?;
/// ```
#[macro_export]
macro_rules! include_folder {
    ($path:literal $(,)?) => {
        const {
            $crate::__private::embedded_folder(
                $path,
                ::core::include!(::core::concat!(
                    ::core::env!(
                        "OUT_DIR",
                        "`include_folder!` needs a `build.rs` that calls `Folder::embed`"
                    ),
                    "/skc/folders.rs",
                )),
            )
        }
    };
}
