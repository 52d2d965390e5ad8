//! Building programs from memory, and the logs of those that fail.

use skc_codegen::Header;
use skc_kernels::{Buffer, Error, Program, ProgramBuilder};
use skc_tests::{assert_mentions, device};

#[skc_types::module]
mod answer {
    extern "OpenCL" {
        pub fn answer(out: &mut [u32]);
    }
}

const HEAD: &str = "kernel void answer(global uint* out)";

fn run(builder: ProgramBuilder) -> Result<u32, Error> {
    let header = Header::new("answer.h").with_module(answer::MODULE);
    let program = builder.header(&header).build()?;
    let mut out = Buffer::zeroed(&device(), 1)?;
    // SAFETY: these kernels write one element.
    unsafe { program.launch(1, answer::answer(&mut out)) }?;
    Ok(out.to_vec()?[0])
}

#[test]
fn sources_includes_and_options_combine() {
    let main = format!(
        "\u{feff}#include \"my dir é/a.h\"\r\n{HEAD} {{\r\n *out = helper() + B + C;\r\n}}"
    );
    let builder = Program::builder(&device())
        .include("my dir é/a.h", "#pragma once\n#include \"b.h\"")
        .include("b.h", "#define B 20")
        .include("unused.h", "")
        .source("/my dir é/../helper.cl", "uint helper(void) { return 100; }")
        .source("my dir é/main.cl", &main)
        .options("-D C=3")
        .options("-cl-std=CL1.2");
    assert_eq!(run(builder).unwrap(), 123);
}

#[test]
fn an_edited_include_is_not_served_from_a_cache() {
    let source = format!("#include \"value.h\"\n{HEAD} {{ *out = VALUE; }}");
    for (text, expected) in [("#define VALUE 1", 1), ("#define VALUE 2", 2)] {
        assert_eq!(
            run(Program::builder(&device()).include("value.h", text).source("k.cl", &source))
                .unwrap(),
            expected
        );
    }
}

#[test]
fn a_kernel_that_drifts_does_not_build_even_if_it_omits_the_include() {
    for parameters in [
        "global int* out",
        "global const uint* out",
        "local uint* out",
        "global uint* out, int more",
    ] {
        for include in ["#include \"answer.h\"\n", ""] {
            let source = format!("{include}kernel void answer({parameters}) {{}}");
            let error = run(Program::builder(&device()).source("k.cl", &source)).unwrap_err();
            assert_mentions(
                error,
                &["conflicting types for", "kernel void answer(\n    global skc_uint* out);"],
            );
        }
    }
}

#[test]
fn the_log_has_the_users_file_and_line() {
    let source = format!(
        "#include \"answer.h\"\n#include \"bad.h\"{}{HEAD} {{ *out = missing; }}",
        "\n".repeat(10)
    );
    let builder = Program::builder(&device())
        .source("first.cl", "\n\n\n")
        .include("bad.h", "\n\nunknown_type f(void);")
        .source("my dir é/kernel.cl", &source);
    let error = run(builder).unwrap_err().to_string();
    assert_mentions(&error, &[device().info().name(), "my dir é/kernel.cl:12:", "missing"]);
    assert!(error.split_whitespace().any(|word| word.starts_with("bad.h:3:")), "{error}");
}

#[test]
fn bad_names_and_options_are_errors() {
    let builder =
        || Program::builder(&device()).source("k.cl", "kernel void answer(global uint* out) {}");
    assert_mentions(
        run(builder().options("-cl-no-such-option")).unwrap_err(),
        &["-cl-no-such-option"],
    );
    assert_mentions(run(builder().options("\0")).unwrap_err(), &["NUL"]);
    assert_mentions(run(builder().include("../up.h", "")).unwrap_err(), &["../up.h"]);
    assert_mentions(
        run(builder().include("answer.h", "")).unwrap_err(),
        &["both named \"answer.h\""],
    );
}

#[test]
fn a_function_that_is_never_defined_is_an_error() {
    let source = format!("uint absent(void);\n{HEAD} {{ *out = absent(); }}");
    assert!(run(Program::builder(&device()).source("k.cl", &source)).is_err());
}
