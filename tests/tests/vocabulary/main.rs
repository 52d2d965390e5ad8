//! The `skc_*` types on the host: in Rust, in C and in C++.

mod conversions;
mod halves;
mod host_c;
mod interop;
mod operators;
mod samples;
mod vectors;
