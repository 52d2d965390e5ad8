//! Generates `knn.h` from the crate's own definitions, embeds the kernels, and checks them with clang.

use skc_codegen::{Error, Folder, Header, Sources};

#[allow(dead_code)]
#[path = "src/shared.rs"]
mod shared;

fn main() -> Result<(), Error> {
    let header = Header::new("knn.h").with_module(shared::knn::MODULE);
    header.write_to_out_dir()?;
    let kernels = Folder::embed("kernels")?;
    Sources::new().header(&header).embedded(&kernels, "knn.cl").check_with_clang()
}
