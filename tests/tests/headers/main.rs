//! Headers as text, and through compilers that need no device.

// rustc stops at 128 levels by default, before the limit that `names` tests.
#![recursion_limit = "512"]

mod atomics;
mod c_forms;
mod cuda;
mod cuda_verify;
mod files;
mod graphs;
mod hosts;
mod hygiene;
mod kept;
mod layout;
mod names;
mod snapshots;
mod text;
mod units;

use skc_codegen::Header;
use skc_types::Shared;

/// A header without the prelude, which is the same in all, and so without what hashes it.
fn definitions(header: &Header) -> String {
    let text = header.render().unwrap();
    let (top, rest) = text.split_once("#ifndef SKC_PRELUDE").unwrap();
    let (_, rest) = rest.split_once("of the skc_* types\"\n#endif\n").unwrap();
    let lines = top.lines().chain(rest.lines());
    let steady = lines.filter(|line| !line.contains("SKC_FILE_") && !line.starts_with("text "));
    steady.flat_map(|line| [line, "\n"]).collect()
}

fn header_of<T: Shared>() -> Header {
    Header::new("test.h").with::<T>()
}

/// Asserts that C which includes the header compiles.
#[track_caller]
fn assert_compiles(header: &Header, source: &str) {
    let source = format!(
        "#include \"{}\"\n#define ASSERT(x) _Static_assert(x, #x)\n{source}\n",
        header.name()
    );
    if let Err(log) =
        skc_tests::clang::opencl(&[(header.name(), &header.render().unwrap())], &source)
    {
        panic!("{log}");
    }
}
