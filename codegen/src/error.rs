//! Why a header or a program could not be made, checked or written.

use std::path::{Path, PathBuf};
use std::{error, fmt, io};

use crate::model::MAX_DEPTH;
use crate::unit::{MAX_BYTES, MAX_INCLUDES};

/// Why a header or a program could not be made, checked or written.
///
/// `Debug` prints the same text as `Display`, so it reads well when `main` returns it.
#[non_exhaustive]
pub enum Error {
    /// The header's name is not a relative path that `#include "..."` can hold.
    InvalidName(String),
    /// Two definitions have the same C name, or a macro would rewrite another name.
    NameClash {
        /// The C name.
        name: String,
        /// One of its owners, by its Rust path.
        first: String,
        /// The other.
        second: String,
    },
    /// A definition has no form that is right on every device.
    Unsupported {
        /// The definition, by its Rust path.
        item: String,
        /// What stands in the way, and what to write instead.
        reason: String,
    },
    /// Types nest more than 256 levels deep. It holds the name of one of them.
    TooDeep(String),
    /// [`Header::check`](crate::Header::check) found other text in the file.
    Stale {
        /// The file.
        path: PathBuf,
        /// The first lines that differ, marked `-` for the file's and `+` for the header's.
        difference: String,
    },
    /// A program was given two different texts under this name.
    DuplicateFile(String),
    /// A program's text is past the limit. It holds the name of the file that took it there.
    TooLarge(String),
    /// The generated header of this name was edited, or comes from another version of skc.
    AlteredHeader(String),
    /// A macro from [`Sources::define`](crate::Sources::define) or `-D` cannot be defined.
    InvalidDefine {
        /// The macro's name.
        name: String,
        /// Why not.
        reason: String,
    },
    /// These compiler options hold a NUL character.
    InvalidOptions(String),
    /// clang found mistakes in a program. It holds the log, with your own file names and lines.
    Kernel(String),
    /// clang could not be run.
    NoClang {
        /// The program that was tried.
        program: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
    /// A function that is for `build.rs` ran elsewhere.
    NoOutDir,
    /// A file could not be read or written.
    Io {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
}

impl Error {
    pub(crate) fn io(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |source| Self::Io { path: path.into(), source }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::InvalidName(name) => write!(
                f,
                "{name:?} cannot name a header; use a relative path such as \"sim.h\", without \
                 `..`, quotes, backslashes or control characters"
            ),
            Self::NameClash { name, first, second } => write!(
                f,
                "the C name `{name}` belongs to both {first} and {second}; give one of them \
                 another with `#[skc(name = \"...\")]`"
            ),
            Self::Unsupported { item, reason } => write!(f, "`{item}` {reason}"),
            Self::TooDeep(name) => {
                write!(f, "types nest more than {MAX_DEPTH} levels deep at `{name}`; flatten them")
            }
            Self::Stale { path, difference } => write!(
                f,
                "{} does not match the Rust definitions; update it with `Header::write`\n{difference}",
                path.display()
            ),
            Self::DuplicateFile(name) => {
                write!(f, "two different files are both named {name:?}; rename one")
            }
            Self::TooLarge(name) => write!(
                f,
                "with {name:?} the program has more than {} MiB of text or {MAX_INCLUDES} files, each \
                 counted wherever it is included; give files that are included again a guard or \
                 `#pragma once`",
                MAX_BYTES >> 20
            ),
            Self::AlteredHeader(name) => write!(
                f,
                "{name} is not as this version of skc generated it; change the Rust definitions \
                 instead, and generate it again"
            ),
            Self::InvalidDefine { name, reason } => {
                write!(f, "cannot define the macro `{}`: {reason}", name.escape_debug())
            }
            Self::InvalidOptions(options) => {
                write!(f, "the options {options:?} hold a NUL character")
            }
            Self::Kernel(log) => write!(f, "the kernels do not compile:\n{log}"),
            Self::NoClang { program, source } => write!(
                f,
                "cannot run {} to check the kernels: {source}. Install clang (Debian and Ubuntu: \
                 `apt install clang`; elsewhere the `clang` or `llvm` package), or name it in CLANG_PATH",
                program.display()
            ),
            Self::NoOutDir => f.write_str(
                "OUT_DIR is not set; call `write_to_out_dir` and `Folder::embed` from build.rs, and \
                 `Header::write` elsewhere",
            ),
            Self::Io { path, source } => write!(f, "{}: {source}", path.display()),
        }
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl error::Error for Error {}
