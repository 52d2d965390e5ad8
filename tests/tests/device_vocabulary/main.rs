//! The host's operators, conversions and halves, against a device's.

mod comparison;
mod conversions;
mod faults;
mod half_fields;
mod halves;
mod operators;
mod packed;
#[path = "../vocabulary/samples.rs"]
mod samples;
mod target;
mod values;
