//! A safe view of the little of libclang that the importer needs.
//!
//! Every handle borrows the [`Unit`] that it came from, and a `Unit` exists only on a thread that
//! has loaded the library. Those two facts are all that most libclang functions ask for.

mod calls;
mod cursor;
mod file;
mod inclusions;
mod library;
mod ty;
mod unit;

pub(super) use cursor::{Cursor, Type};
pub(super) use file::{File, Position};
pub(super) use library::Library;
pub(super) use unit::{Bodies, Unit};
