//! A failed import says why, and leaves the output file as it was.

use std::fs;
use std::process::Command;

use crate::command::{import, run};

/// Runs an import in a folder that holds `good.h`, `bad.cl` and `out.rs`, and returns its message.
#[track_caller]
fn failure(prepare: impl FnOnce(&mut Command) -> &mut Command) -> String {
    let files = [
        ("good.h", "typedef int id;"),
        ("bad.cl", "kernel void k(void) {\n  int cells[WIDTH];\n}"),
        ("out.rs", "// Edited by hand."),
    ];
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let (status, printed) = run(prepare(&mut import(folder.path())));
    assert!(matches!(status, Some(1 | 2)), "{status:?}: {}", printed.err);
    assert_eq!(printed.out, "");
    for (name, text) in files {
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
    printed.err
}

#[test]
fn a_c_error_names_its_file_and_line() {
    let message = failure(|it| it.args(["good.h", "bad.cl", "-o", "out.rs"]));
    assert!(message.contains("\nbad.cl:2: use of undeclared identifier 'WIDTH'\n"), "{message}");
}

#[test]
fn a_file_that_cannot_be_read_is_named() {
    for name in ["missing.h", "."] {
        let message = failure(|it| it.args([name, "-o", "out.rs"]));
        assert!(message.starts_with(&format!("error: cannot read {name}: ")), "{message}");
    }
    let message = failure(|it| it.args(["good.h", "--include", "missing.h", "-o", "out.rs"]));
    assert!(message.contains("'missing.h' file not found"), "{message}");
}

#[test]
fn a_missing_libclang_comes_with_a_remedy() {
    for path in ["nowhere", ".."] {
        let message = failure(|it| it.args(["good.h", "-o", "out.rs"]).env("LIBCLANG_PATH", path));
        assert!(message.contains("needs libclang") && message.contains("Install it"), "{message}");
    }
}

#[test]
fn a_c_file_is_never_overwritten() {
    let message = failure(|it| it.args(["good.h", "-o", "good.h"]));
    assert!(message.contains("good.h exists and is not a .rs file"), "{message}");
}

#[test]
fn a_module_name_must_be_an_identifier() {
    for name in ["a {} mod b", "Types", "self", ""] {
        let message = failure(|it| it.args(["good.h", "--module", name, "-o", "out.rs"]));
        assert!(message.contains("a module needs a free Rust name"), "{message}");
    }
}
