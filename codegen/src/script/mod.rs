//! What runs in a user's `build.rs`.

mod cargo;
mod clang;
mod folder;
mod header;

pub(crate) use clang::check_with_clang;
pub use folder::{Folder, embedded_folder};
pub(crate) use header::write_header;
