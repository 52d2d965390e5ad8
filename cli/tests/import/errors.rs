//! A failed import says why, and leaves the output file as it was.

use std::fs;
use std::process::Command;

use skc_tests::{assert_mentions, folder_with};

use crate::command::{fixtures, import, run, succeed};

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
fn a_rust_file_is_replaced_only_by_force() {
    let message = failure(|it| it.args(["good.h", "-o", "out.rs", "--patch", "port.diff"]));
    assert_mentions(message, &["out.rs exists, and holds something else", "--force"]);

    let folder = folder_with(&[("good.h", "typedef int id;"), ("out.rs", "// Old.")]);
    let command = || {
        let mut command = import(folder.path());
        command.args(["good.h", "-o", "out.rs"]);
        command
    };
    succeed(command().arg("--force"));
    assert_mentions(fs::read_to_string(folder.path().join("out.rs")).unwrap(), &["pub type Id"]);
    // The same text again loses nothing.
    succeed(&mut command());
}

#[test]
fn an_option_that_would_do_nothing_is_refused() {
    assert_mentions(
        failure(|it| it.args(["good.h", "--varies=WIDHT"])),
        &["`WIDHT`", "never uses"],
    );
    assert_mentions(failure(|it| it.args(["good.h", "-cl-std=CL2.0"])), &["`--std CL2.0`"]);
}

#[test]
fn a_module_name_must_be_an_identifier() {
    for name in ["a {} mod b", "Types", "self", ""] {
        let message = failure(|it| it.args(["good.h", "--module", name, "-o", "out.rs"]));
        assert!(message.contains("a module needs a free Rust name"), "{message}");
    }
}

#[test]
fn a_macro_past_a_limit_is_refused_where_it_is_used() {
    let chain = |line: fn(usize, usize) -> String, count| {
        String::from_iter((0..count).map(|n| line(n, n + 1)))
    };
    for (macros, used, expected) in [
        (
            format!("#define SUM (1{})\n", "+1".repeat(100_000)),
            "SUM",
            "`SUM` takes an expression past 32768 tokens",
        ),
        (
            chain(|a, b| format!("#define M{b} (M{a} + M{a})\n"), 40),
            "M40",
            "`M40` expands to more than 1048576 tokens",
        ),
        (
            chain(|a, b| format!("#define F{b}(x) F{a}(x + x)\n"), 40),
            "F40(1)",
            "`F40` expands to more than",
        ),
        (
            chain(|a, b| format!("#define M{a} M{b}\n"), 50_000),
            "M0",
            "`M0` nests more than 1024 macros",
        ),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("macros.h"), macros).unwrap();
        let root = folder.path().join("main.cl");
        for include in ["\"macros.h\"", "FILE", "QUOTE(FOLDER/macros.h)"] {
            fs::write(&root, format!("#include {include}\nconstant int N = {used};\n")).unwrap();
            let options = ["-DFILE=\"macros.h\"", "-DFOLDER=.", "-DQUOTE(x)=#x", "-oout.rs"];
            let message = failure(|it| it.arg(&root).args(options));
            assert!(message.contains(&format!("main.cl:2: {expected}")), "{message}");
        }
    }
}

#[test]
fn a_long_chain_of_typedefs_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let chain = String::from_iter((0..2000).map(|n| format!("typedef t{n} t{};\n", n + 1)));
    fs::write(folder.path().join("chain.h"), format!("typedef int t0;\n{chain}")).unwrap();
    let message = failure(|it| it.arg(folder.path().join("chain.h")));
    assert!(message.contains("chain.h:1025: `t1024` ends a chain of more than 1024"), "{message}");
}

#[test]
fn a_patch_needs_a_file_of_its_own_and_sources_within_reach() {
    let message = failure(|it| it.args(["good.h", "--patch", "bad.cl"]));
    assert!(message.contains("bad.cl exists and is not a .diff or .patch file"), "{message}");
    let message = failure(|it| it.arg(fixtures().join("types.cl")).args(["--patch", "port.diff"]));
    assert!(
        message.contains("run the command in a folder that holds all the sources"),
        "{message}"
    );
}

#[cfg(unix)]
#[test]
fn a_write_that_fails_half_way_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("out.rs"), "// Edited by hand.").unwrap();
    let mut shell = Command::new("sh");
    shell.args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" import \"$1\" -o out.rs --force"]);
    shell.arg(env!("CARGO_BIN_EXE_skc")).arg(fixtures().join("types.cl"));
    let (status, printed) = run(shell.current_dir(folder.path()));
    assert!(status == Some(1) && printed.err.contains("cannot write out.rs"), "{}", printed.err);
    assert_eq!(fs::read_to_string(folder.path().join("out.rs")).unwrap(), "// Edited by hand.");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}
