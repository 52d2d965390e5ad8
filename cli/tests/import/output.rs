//! The text of the module and of the report.

use std::fs;

use crate::command::{FIXTURES, Printed, fixtures, import, succeed};

fn import_text(text: impl AsRef<[u8]>, options: &[&str]) -> Printed {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("input.cl"), text).unwrap();
    succeed(import(folder.path()).arg("input.cl").args(options))
}

#[test]
fn each_fixture_gives_its_module_and_its_report() {
    for name in FIXTURES {
        let Printed { out, err } = succeed(import(&fixtures()).arg(format!("{name}.cl")));
        insta::assert_snapshot!(name, format!("{err}\n{out}"));
    }
}

#[test]
fn line_ends_and_a_byte_order_mark_change_nothing() {
    for name in FIXTURES {
        let text = fs::read_to_string(fixtures().join(name).with_extension("cl")).unwrap();
        let clean = import_text(&text, &[]);
        let windows = import_text(format!("\u{FEFF}{}", text.replace('\n', "\r\n")), &[]);
        assert_eq!((clean.out, clean.err), (windows.out, windows.err));
    }
}

#[test]
fn latin_1_in_a_comment_costs_only_that_letter() {
    let latin_1 = import_text(b"// Caf\xE9 size\n#define CUP 2\n", &[]).out;
    assert_eq!(latin_1, import_text("// Caf\u{FFFD} size\n#define CUP 2\n", &[]).out);
}

#[test]
fn options_reach_clang_and_paths_can_be_anything() {
    let folder = tempfile::tempdir().unwrap();
    let headers = folder.path().join("my headers é");
    fs::create_dir(&headers).unwrap();
    fs::write(headers.join("forced.h"), "typedef REAL real;").unwrap();
    fs::write(headers.join("found.h"), "#pragma once\ntypedef real pair[WIDTH];").unwrap();
    fs::write(folder.path().join("First File.cl"), "#include <found.h>").unwrap();
    fs::write(folder.path().join("b.cl"), "kernel void k(global pair *p) {}").unwrap();

    let mut command = import(folder.path());
    command.args(["First File.cl", "b.cl", "-DREAL=double", "-D", "WIDTH=2", "-o", "out.rs"]);
    assert_eq!(succeed(command.arg("-I").arg(headers).args(["--include", "forced.h"])).out, "");
    let module = fs::read_to_string(folder.path().join("out.rs")).unwrap();
    for line in
        ["mod first_file {", "Real = skc_double;", "Pair = [Real; 2];", "k(p: &mut [Pair]);"]
    {
        assert!(module.contains(line), "no `{line}` in\n{module}");
    }
}

#[test]
fn bodies_can_be_skipped_and_the_language_version_chosen() {
    let text = "typedef atomic_int Count;\nkernel void k(int n) { vendor_only(n); }";
    let module = import_text(text, &["--skip-bodies", "--std=CL2.0"]).out;
    assert!(
        module.contains("Count = skc_atomic_int;") && module.contains("fn k(n: skc_int);"),
        "{module}"
    );
}

#[test]
fn input_past_a_limit_is_listed_and_the_rest_imports() {
    let chain = |first: &str, count, next: fn(usize, usize) -> String| {
        (0..count).fold(first.to_owned(), |text, index| text + &next(index, index + 1))
    };
    for (text, name, reason) in [
        (
            chain("union u0 { int a; };", 60, |a, b| format!("union u{b} {{ union u{a} a, b; }};")),
            "u60",
            "it has more than 16384 fields",
        ),
        (
            chain("typedef int a0;", 60, |a, b| format!("typedef a{a} a{b}[1];")),
            "a33",
            "an array has more than 32 dimensions",
        ),
        (
            chain("#define M0 0\n", 300, |a, b| format!("#define M{b} (M{a} + 1)\n")),
            "M300",
            "it nests more than 64 macros",
        ),
        (
            format!("#define SUM (1{})\n", "+1".repeat(100_000)),
            "SUM",
            "it expands to more than 4096 tokens",
        ),
        (
            chain("#define M0 1\n", 40, |a, b| format!("#define M{b} (M{a} + M{a})\n")),
            "M40",
            "it expands to more than 4096 tokens",
        ),
        (
            "struct e {}; constant struct e E[2000000000] = {};".into(),
            "E",
            "a part of it has no bytes",
        ),
    ] {
        let printed = import_text(text + "typedef int Kept;", &[]);
        assert!(printed.says(name, &format!("is left out: {reason}")), "{}", printed.err);
        assert!(printed.out.contains("pub type Kept"), "{}", printed.out);
    }
}

#[test]
fn a_reason_that_many_definitions_share_is_given_once() {
    let macros = String::from_iter((0..9).map(|n| format!("#define HELPER_NUMBER_{n}(x) x\n")));
    let report = import_text(format!("#define EMPTY\n{macros}"), &[]).err;
    let expected = "\
Each of these 9 is left out: it is a function-like macro
    input.cl: HELPER_NUMBER_0 HELPER_NUMBER_1 HELPER_NUMBER_2 HELPER_NUMBER_3 HELPER_NUMBER_4
        HELPER_NUMBER_5 HELPER_NUMBER_6 HELPER_NUMBER_7 HELPER_NUMBER_8

input.cl:1: `EMPTY` is left out: it has no value
Imported 0 types, 0 constants and 0 kernels; left out 10.
";
    assert_eq!(report, expected);
}

#[test]
fn the_next_steps_declare_the_module_as_its_file_demands() {
    for (file, declaration, path) in [
        ("shared.rs", "`mod shared;`", "(shared::input::MODULE)"),
        ("gpu/mod.rs", "`mod gpu;`", "(gpu::input::MODULE)"),
        ("gpu-types.rs", "`#[path = \"gpu-types.rs\"] mod imported;`", "(imported::input::MODULE)"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::create_dir(folder.path().join("gpu")).unwrap();
        fs::write(folder.path().join("input.cl"), "typedef int id;\n").unwrap();
        let mut command = import(folder.path());
        let steps = succeed(command.args(["input.cl", "--patch=port.diff", "-o", file])).err;
        assert!(steps.contains(declaration) && steps.contains(path), "{steps}");
    }
}

#[test]
fn a_program_that_counts_its_lines_is_told_that_they_move() {
    let text = "#define HERE() __LINE__\ntypedef int id;\n";
    let is_told = |text: &str| import_text(text, &["--patch=port.diff"]).err.contains("`__LINE__`");
    assert!(is_told(&format!("{text}id f(void) {{ return HERE(); }}\n")));
    assert!(!is_told(text));
}

#[test]
fn a_variable_stays_if_code_that_clang_skips_declares_its_name() {
    let text = "constant int A = 1;\nconstant int B = 2;\nconstant int C = 3;\n\
                #ifdef OTHER\nint f(int A) { return C; }\n#endif\nvoid g(void) { int B; }\n";
    let printed = import_text(text, &["--skip-bodies"]);
    for name in ["A", "B"] {
        assert!(printed.says(name, "is left out: it would become a macro"), "{}", printed.err);
    }
    assert!(printed.out.contains("pub const C:"), "{}", printed.out);
}

#[test]
fn a_packed_vector_of_skc_stays_one() {
    let text = "typedef struct skc_packed_int3 { int x, y, z; } skc_packed_int3;\n\
                constant skc_packed_int3 CORNER = { 1, -2, 3 };\n";
    let module = import_text(text, &[]).out;
    assert!(
        module.contains("CORNER: skc_packed_int3 = skc_packed_int3::new(1, -2, 3);"),
        "{module}"
    );
    assert!(!module.contains("struct"), "{module}");
}

#[test]
fn a_no_break_space_is_a_space() {
    let text = "#define A 1 // One.\n";
    assert_eq!(import_text(text.replace(" //", "\u{A0}//"), &[]).out, import_text(text, &[]).out);
}

#[test]
fn a_length_names_a_constant_only_if_that_still_gives_the_length() {
    let text = "#define N 2\n#define SUM 1 + 1\nstruct s { int a[N], b[SUM * 3]; };\n#undef N\n#define N 3\n";
    let module = import_text(text, &[]).out;
    assert!(module.contains("a: [skc_int; 2]") && module.contains("b: [skc_int; 4]"), "{module}");
}
