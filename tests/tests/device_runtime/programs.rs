//! Building programs as plain OpenCL does, and the logs of those that fail.

use std::fs;

use skc_codegen::Header;
use skc_kernels::opencl3::kernel::{ExecuteKernel, Kernel};
use skc_kernels::opencl3::program::Program as RawProgram;
use skc_kernels::{Buffer, Program};
use skc_tests::shapes::Key;
use skc_tests::{assert_mentions, child, device};

use crate::{HEAD, builder, run};

#[test]
fn sources_includes_and_options_combine() {
    let main = format!(
        "\u{feff}#include \"my dir é/a.h\"\r\n{HEAD} {{\r\n *out = helper() + B + C;\r\n}}"
    );
    let builder = builder()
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
    let error = run(builder().source("k.cl", &source));
    match run_raw(&source, "") {
        Err(log) if log.contains("absent") => assert_mentions(error.unwrap_err(), &["absent"]),
        raw => assert_eq!(error.is_err(), raw.is_err()),
    }
}

/// What the kernel `answer` writes, with opencl3 alone.
fn run_raw(source: &str, options: &str) -> Result<u32, String> {
    let device = device();
    let program = RawProgram::create_and_build_from_source(device.raw_context(), source, options)?;
    let (kernel, out) =
        (Kernel::create(&program, "answer")?, Buffer::<u32>::zeroed(&device, 1).unwrap());
    // SAFETY: these kernels write one element.
    unsafe {
        ExecuteKernel::new(&kernel)
            .set_arg(out.raw())
            .set_global_work_size(1)
            .enqueue_nd_range(device.raw_queue())
    }?;
    Ok(out.to_vec().unwrap()[0])
}

#[test]
fn options_mean_what_they_mean_to_opencl3() {
    let source =
        format!("{HEAD} {{ volatile float a = 1e-30f, b = 1e-10f; *out = as_uint(a * b); }}");
    for options in ["", "-cl-denorms-are-zero", "-cl-fast-relaxed-math", "-cl-opt-disable"] {
        let ours = run(builder().source("k.cl", &source).options(options));
        assert_eq!(ours.ok(), run_raw(&source, options).ok(), "{options}");
    }
}

#[test]
fn argument_info_survives_a_second_build() {
    for _ in 0..2 {
        let builder =
            builder().source("k.cl", format!("{HEAD} {{}}")).options("-cl-kernel-arg-info");
        let kernel = builder.build().unwrap().raw_kernel("answer").unwrap();
        assert_eq!(kernel.get_arg_name(0).unwrap(), "out");
    }
}

#[test]
fn printf_prints_at_a_first_start_and_a_second() {
    if child::is_running() {
        let source = format!("{HEAD} {{ printf(\"the answer is %d\\n\", 42); *out = 1; }}");
        assert_eq!(run(builder().source("k.cl", source)).unwrap(), 1);
        return device().finish().unwrap();
    }
    let cache = tempfile::tempdir().unwrap();
    for _ in 0..2 {
        let output = child::run(|command| command.env("XDG_CACHE_HOME", cache.path()));
        assert_mentions(output, &["the answer is 42"]);
    }
}

#[test]
fn files_in_the_working_directory_change_nothing() {
    if child::is_running() {
        let drifted = builder().source("k.cl", "kernel void answer(global float* out) {}");
        assert_mentions(run(drifted).unwrap_err(), &["conflicting types"]);
        let source = format!("#include \"answer.h\"\n#include \"w.h\"\n{HEAD} {{ *out = W; }}");
        return assert_eq!(
            run(builder().include("w.h", "#define W 1").source("k.cl", source)).unwrap(),
            1
        );
    }
    for text in ["", "#error stale"] {
        let folder = tempfile::tempdir().unwrap();
        for name in ["answer.h", "w.h", "k.cl"] {
            fs::write(folder.path().join(name), text).unwrap();
        }
        child::run(|command| command.current_dir(&folder));
    }
}

#[test]
fn the_headers_own_names_are_free_for_macros() {
    let header = Header::new("forms.h").with::<Key>().with::<skc_types::skc_half4>();
    let source = format!("{HEAD} {{ *out = bits; }}");
    // Some drivers' own headers use one of these names.
    let names = ["bits", "h", "x", "y", "v", "f", "word", "value", "guard"];
    let options = names.map(|name| format!("-D{name}=8 "));
    let is_free = |option: &String| run_raw(&format!("{HEAD} {{}}"), option).is_ok();
    let options = String::from_iter(options.into_iter().filter(is_free));
    let builder =
        builder().header(&header).source("k.cl", format!("#include \"forms.h\"\n{source}"));
    assert_eq!(run(builder.options(options)).unwrap(), 8);
}

#[test]
fn an_unclosed_brace_is_an_error_in_the_users_file() {
    let error = run(builder().source("k.cl", format!("\n{HEAD} {{\n  *out = 1;\n")))
        .unwrap_err()
        .to_string();
    let complaint = error.lines().find(|line| line.contains("expected '}'"));
    assert_mentions(complaint.unwrap_or(&error), &["k.cl:3:"]);
}

#[test]
fn lines_are_the_users_after_includes_that_count_and_those_that_do_not() {
    let source = format!(
        "#if 0\n#include \"long.h\"\n#else\n#include \"long.h\"\n#endif\n#if 0\n#include \"long.h\"\n#endif\n{HEAD} {{ *out = __LINE__ + MORE; }}"
    );
    let builder = builder().include("long.h", "\n".repeat(50)).source("k.cl", source);
    assert_eq!(run(builder.clone().options("-DMORE=0")).unwrap(), 9);
    assert_mentions(run(builder).unwrap_err(), &["k.cl:9:"]);
}

#[test]
fn warnings_have_the_users_lines() {
    // No cache has seen this text, and so none leaves its log out.
    let fresh = format!("\n\n#warning mind this\n{HEAD} {{ *out = {}u; }}", fastrand::u32(..));
    let raw = RawProgram::create_and_build_from_source(
        device().raw_context(),
        &(fresh.clone() + " int f(void);"),
        "",
    );
    let driver_warns =
        raw.unwrap().get_build_log(device().info().raw().id()).unwrap().contains("mind this");
    let program = builder().source("k.cl", fresh).build().unwrap();
    assert_eq!(program.log().contains("k.cl:3:"), driver_warns, "{}", program.log());
}
