//! Generates headers for OpenCL C and CUDA from Rust types, at run time or from `build.rs`.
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
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{
        _ = ::std::fmt::Write::write_fmt($text, format_args!($($format)*));
    }};
}

mod error;
mod files;
mod header;
// What these make public through `__private` alone has a comment only where it needs one.
#[allow(missing_docs)]
mod kept;
mod language;
#[allow(missing_docs)]
mod model;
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
#[path = "private.rs"]
pub mod __private;
