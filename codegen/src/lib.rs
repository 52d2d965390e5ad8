//! Generates OpenCL C headers from Rust types.
