//! What each definition would be different for: a `-D`, a macro that is not defined, or a device.
//!
//! The module holds one configuration. So a type that has others moves only together with a guard
//! in the C, which stops a build in any other.

mod causes;
mod conditions;
mod graph;

pub(super) use self::causes::{Guard, Settings};
