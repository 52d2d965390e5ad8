//! What only the text of a program can tell: its comments, its wording, its `#if`s and its macros.
//!
//! libclang shows a program after preprocessing, and as one configuration. A port must also know
//! what the preprocessor did, and what it would do under other options.

mod comments;
mod expansion;
mod joins;
mod lexer;
mod limits;
mod macros;
mod neighbours;
mod outline;
mod program;
mod reach;
mod source;
mod usage;

pub(super) use self::comments::{comments, trailing_comment};
pub(super) use self::expansion::Expansions;
pub(super) use self::limits::check_limits;
pub(super) use self::macros::{Definition, is_word};
pub(super) use self::outline::{Branch, Conditional, File, Spot};
pub(super) use self::program::{BuildOption, Text};
pub(super) use self::source::Source;
pub(super) use self::usage::{MacroLine, Usage, is_ours, tested_names};
