//! `skc import`, run as a user runs it.

mod command;
mod compare;
mod errors;
mod output;
mod round_trip;
mod scratch;
