//! Writes the structs and the kernel declarations that the harness itself derives, for `src/derived.rs`.

#[allow(dead_code)]
#[path = "src/kernels.rs"]
mod kernels;
#[allow(dead_code)]
#[path = "src/structs.rs"]
mod structs;

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=build.rs");
    let (mut source, mut modules) = (String::new(), String::new());
    for (index, ten) in structs::generate(1000).chunks(10).enumerate() {
        source += &structs::skc_module(&format!("ten{index}"), ten);
        source += &format!("use ten{index}::*;\n");
        modules += &format!("ten{index}::MODULE, ");
    }
    source += &format!("pub const TENS: &[skc_types::Module] = &[{modules}];\n");
    let modules = String::from_iter(kernels::COUNTS.map(|count| format!("steps{count}::MODULE, ")));
    source.extend(kernels::COUNTS.map(kernels::skc_module));
    source += &format!("pub const KERNELS: &[skc_types::Module] = &[{modules}];\n");
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("derived.rs"), source)
}
