//! `#[skc(...)]` and doc comments, as typed values.

mod parse;
pub(crate) mod place;
mod values;

pub(crate) use parse::{parse, take_skip};
pub(crate) use values::{BitField, Docs, Instance, Options};
