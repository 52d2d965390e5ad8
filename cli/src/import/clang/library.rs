//! Finds libclang, and the header that declares OpenCL's types for it.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};
use std::{env, fs};

use clang_sys::{clang_Cursor_getVarDeclInitializer, clang_getClangVersion};

use super::calls::take;
use crate::Result;

const REMEDY: &str = "`skc import` needs libclang 12 or later, with its headers. Install it \
                      (Debian: libclang-dev), or set LIBCLANG_PATH to the folder that holds it";

/// Proof that this thread has loaded libclang.
pub(crate) struct Library {
    /// The folder of clang's own headers.
    pub(crate) headers: PathBuf,
    /// clang-sys loads the library for one thread, so the proof must not be sent to another.
    on_this_thread: PhantomData<*const ()>,
}

impl Library {
    pub(crate) fn load() -> Result<Self> {
        // clang-sys panics on a path that ends in `.` or `..`.
        if env::var_os("LIBCLANG_PATH").is_some_and(|path| Path::new(&path).file_name().is_none()) {
            return Err(format!("{REMEDY}\nLIBCLANG_PATH must end in that folder's name").into());
        }
        clang_sys::load().map_err(|cause| format!("{REMEDY}\n{cause}"))?;
        let path = clang_sys::get_library().ok_or(REMEDY)?.path().to_owned();
        let refuse = |fault| format!("{REMEDY}\n{} {fault}", path.display());
        if !clang_Cursor_getVarDeclInitializer::is_loaded() {
            return Err(refuse("is older").into());
        }
        // SAFETY: the library is loaded.
        let version = unsafe { take(clang_getClangVersion()) };
        let headers = headers(&fs::canonicalize(&path)?, major(&version));
        let headers = headers.ok_or_else(|| refuse("has no opencl-c-base.h near it"))?;
        Ok(Self { headers, on_this_thread: PhantomData })
    }
}

/// libclang looks only beside itself, and distributions move it. The header of another version
/// will do if its own is missing.
fn headers(library: &Path, version: &str) -> Option<PathBuf> {
    let parents =
        library.ancestors().flat_map(|above| [above.join("clang"), above.join("lib/clang")]);
    let folders = parents.flat_map(fs::read_dir).flatten().flatten();
    let complete = folders.filter(|folder| folder.path().join("include/opencl-c-base.h").is_file());
    let best =
        complete.min_by_key(|folder| major(&folder.file_name().to_string_lossy()) != version);
    Some(best?.path().join("include"))
}

/// The first number in a text.
fn major(text: &str) -> &str {
    text.split(|letter: char| !letter.is_ascii_digit())
        .find(|digits| !digits.is_empty())
        .unwrap_or("")
}
