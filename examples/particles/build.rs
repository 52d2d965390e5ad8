//! Generates `sim.h` from the crate's own definitions.

#[allow(dead_code)]
#[path = "src/shared.rs"]
mod shared;

fn main() -> Result<(), skc_codegen::Error> {
    skc_codegen::Header::new("sim.h").with_module(shared::sim::MODULE).write_to_out_dir()
}
