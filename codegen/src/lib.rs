//! Generates OpenCL C headers from Rust types, at run time or from `build.rs`.
//!
//! ```
//! use skc_types::prelude::*;
//!
//! #[derive(Clone, Copy, Shared)]
//! #[repr(C)]
//! struct Ray {
//!     dir: skc_float3,
//!     id: skc_uint,
//! }
//!
//! let text = skc_codegen::Header::new("ray.h").with::<Ray>().render()?;
//! assert!(text.contains("typedef struct Ray {\n    skc_float3 dir;\n    skc_uint id;\n} Ray;"));
//! assert!(text.contains("SKC_CHECK_FIELD(Ray, id, 16);"));
//! # Ok::<(), skc_codegen::Error>(())
//! ```
//!
//! It needs no OpenCL library, driver or C compiler. [`Sources`] can also check kernels with clang,
//! and [`Folder`] embeds a folder of them.

/// Appends formatted text to a `String`, which cannot fail.
#[doc(hidden)]
#[macro_export]
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{
        _ = ::std::fmt::Write::write_fmt($text, format_args!($($format)*));
    }};
}

mod error;
mod files;
mod header;
#[doc(hidden)]
pub mod kept;
#[doc(hidden)]
pub mod model;
mod picture;
mod script;
mod unit;

pub use error::Error;
pub use header::Header;
pub use picture::picture;
pub use script::Folder;
pub use unit::Sources;

/// What skc's other crates and its macros use. This is not a stable interface.
#[doc(hidden)]
pub mod __private {
    pub use crate::files::replace as replace_file;
    pub use crate::header::record::Signature;
    pub use crate::script::embedded_folder;
    pub use crate::unit::{Definitions, Spelled, UNREAD_MARKER, Unit};

    /// The headers that were given as values, and not as text.
    pub fn headers(sources: &crate::Sources) -> &[crate::Header] {
        &sources.headers
    }
}
