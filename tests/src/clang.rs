//! Compiles headers with no device, for other processors and for the host.

use std::process::Command;

use crate::cuda::Compiler;

/// Compilers for these targets disagree about the alignment of vectors unless it is forced.
pub const TARGETS: [&str; 8] =
    ["spir", "spir64", "nvptx64", "amdgcn", "x86_64", "i386", "aarch64", "armv7-linux-gnueabihf"];

/// The optional features that a target is given.
pub const FEATURES: [&str; 4] = [
    "+cl_khr_fp16,+cl_khr_fp64,+__opencl_c_fp64",
    "-cl_khr_fp16,+cl_khr_fp64,+__opencl_c_fp64",
    "+cl_khr_fp16,-cl_khr_fp64,-__opencl_c_fp64",
    "-cl_khr_fp16,-cl_khr_fp64,-__opencl_c_fp64",
];

/// Checks `source` with warnings denied, with `files` to include. The error is the compiler's log.
pub fn compile(
    compiler: &str,
    arguments: &[&str],
    files: &[(&str, &str)],
    source: &str,
) -> Result<(), String> {
    run(
        compiler,
        &[&["-fsyntax-only", "-Wall", "-Wextra", "-Werror"], arguments].concat(),
        files,
        source,
    )
}

/// Runs any compiler on `source`, in a folder of its own.
pub(crate) fn run(
    compiler: &str,
    arguments: &[&str],
    files: &[(&str, &str)],
    source: &str,
) -> Result<(), String> {
    let folder = crate::folder_with(&[&[("main", source)], files].concat());
    let output = Command::new(compiler)
        .args(arguments)
        .arg("main")
        .current_dir(&folder)
        .output()
        .unwrap_or_else(|error| panic!("cannot run {compiler}: {error}"));
    let log = || format!("{compiler} {arguments:?}\n{}", String::from_utf8_lossy(&output.stderr));
    if output.status.success() { Ok(()) } else { Err(log()) }
}

/// As [`compile`], in OpenCL C.
pub fn opencl_for(
    target: &str,
    version: &str,
    features: &str,
    files: &[(&str, &str)],
    source: &str,
) -> Result<(), String> {
    let (version, features) = (format!("-cl-std={version}"), format!("-cl-ext={features}"));
    let arguments = [
        "-x",
        "cl",
        "-target",
        target,
        "-nogpulib",
        "-ferror-limit=0",
        &version,
        "-Xclang",
        &features,
    ];
    compile(
        "clang",
        &[&arguments[..], &["-Wno-unused-command-line-argument"]].concat(),
        files,
        source,
    )
}

/// As [`compile`], in OpenCL C 1.2 with every feature.
pub fn opencl(files: &[(&str, &str)], source: &str) -> Result<(), String> {
    opencl_for("spir64", "CL1.2", FEATURES[0], files, source)
}

/// Asserts that a header, with its layout checks, builds on every target, in every version of
/// OpenCL C, with and without each feature, under NVRTC, and as host C and C++.
#[track_caller]
pub fn assert_builds_everywhere(header: &str) {
    let (files, source) = ([("header.h", header)], "#include \"header.h\"\n");
    let mut outcomes = Vec::new();
    for target in TARGETS {
        outcomes.extend(
            FEATURES[..2]
                .iter()
                .map(|features| opencl_for(target, "CL1.2", features, &files, source)),
        );
    }
    for version in ["CL1.2", "CL2.0", "CL3.0"] {
        outcomes.extend(
            FEATURES.map(|features| opencl_for("spir64", version, features, &files, source)),
        );
    }
    for compiler in ["gcc", "clang"] {
        outcomes.push(compile(compiler, &["-x", "c", "-std=c11"], &files, source));
        outcomes.push(compile(compiler, &["-x", "c++", "-std=c++17"], &files, source));
    }
    outcomes.extend(Compiler::NVRTC.map(|nvrtc| nvrtc.compile(&files, source)));
    if let Some(log) = outcomes.into_iter().find_map(Result::err) {
        panic!("{log}");
    }
}
