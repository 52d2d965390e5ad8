//! Why a header could not be made or written.

use std::path::PathBuf;
use std::{error, fmt, io};

use crate::model::MAX_DEPTH;

/// Why a header could not be made or written.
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
    /// [`Header::write_to_out_dir`](crate::Header::write_to_out_dir) ran outside a build script.
    NoOutDir,
    /// A file could not be read or written.
    Io {
        /// The file.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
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
            Self::NoOutDir => f.write_str(
                "OUT_DIR is not set; call `write_to_out_dir` from build.rs, and `write` elsewhere",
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
