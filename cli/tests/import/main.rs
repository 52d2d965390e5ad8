//! `skc import`, run as a user runs it.

mod command;
mod compare;
mod errors;
mod generated;
mod ir;
mod output;
mod port;
mod round_trip;
mod scratch;
