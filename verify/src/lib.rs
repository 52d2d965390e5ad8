//! What skc checks on a device, and in the bytes that come back from one.
//!
//! Nothing here knows a device API. skc-kernels and skc-cuda each supply one through a small trait,
//! and re-export the report, so depend on one of those.

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($text:expr, $($format:tt)*) => {{
        _ = ::std::fmt::Write::write_fmt($text, format_args!($($format)*));
    }};
}

mod kept;
mod mismatch;
mod parallel;
mod report;
mod runner;
mod skip;
mod staging;
mod trips;
mod validate;

pub use mismatch::{Check, Mismatch};
pub use report::Report;
pub use skip::{Skip, SkipReason};

/// What a crate for a device API uses. This is not a stable interface.
#[doc(hidden)]
pub mod __private {
    pub use crate::kept::{Evaluation, PROBES_FILE, verify_kept};
    /// Shares the host's part of a large transfer among threads.
    pub mod parallel {
        pub use crate::parallel::{Address, split, threads};
    }
    /// Moves ordinary memory through pinned slots, and checks it on the way down.
    pub mod staging {
        pub use crate::staging::{Copies, LEAST_VALIDATED, SLOT, Staging, threads};
    }

    pub use crate::runner::{Argument, Fault, Profile, Runner, Texts};
    pub use crate::trips::{texts, verify};
    pub use crate::validate::{Invalid, Validator, has_stray_bools, mend, mend_bools, mended};
}
