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
//! It needs no OpenCL library, driver or C compiler.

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
mod stamp;

pub use error::Error;
pub use header::{Header, check_include_name};
pub use picture::picture;
