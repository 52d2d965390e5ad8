//! Generates `knn.h` from the crate's own definitions.

#[allow(dead_code)]
#[path = "src/shared.rs"]
mod shared;

fn main() -> Result<(), skc_codegen::Error> {
    skc_codegen::Header::new("knn.h").with_module(shared::knn::MODULE).write_to_out_dir()
}
