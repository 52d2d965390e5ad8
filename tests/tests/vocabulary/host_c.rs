//! A generated header as host C and C++.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use skc_codegen::Header;
use skc_types::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Shared)]
#[repr(C)]
struct Sample {
    is_odd: skc_bool,
    position: skc_float3,
    gain: skc_half,
    tint: skc_half3,
    wide: skc_long16,
    limits: Limits,
    time: skc_double,
}

#[derive(Clone, Copy, Debug, PartialEq, Shared)]
#[repr(C)]
struct Limits {
    lowest: [skc_long; 4],
    highest: [skc_ulong; 4],
}

/// What `host.c` writes as its sample `i`.
fn expected(i: u16) -> Sample {
    Sample {
        is_odd: (i % 2 == 1).into(),
        position: skc_float3::new(0.5, 1.5, i.into()),
        gain: skc_half::from_f32(1.5),
        tint: (skc_ushort3::new(0x3c00, 0x3c01, 0x3c02) + i).reinterpret(),
        wide: skc_long16::from_fn(|lane| -100 * i64::from(i) - lane as i64),
        limits: Limits {
            lowest: [SKC_CHAR_MIN.into(), SKC_SHORT_MIN.into(), SKC_INT_MIN.into(), SKC_LONG_MIN],
            highest: [
                SKC_UCHAR_MAX.into(),
                SKC_USHORT_MAX.into(),
                SKC_UINT_MAX.into(),
                SKC_ULONG_MAX,
            ],
        },
        time: 0.1 * f64::from(i),
    }
}

const COMPILERS: [[&str; 3]; 4] = [
    ["gcc", "-xc", "-std=c11"],
    ["clang", "-xc", "-std=c11"],
    ["g++", "-xc++", "-std=c++17"],
    ["clang++", "-xc++", "-std=c++17"],
];

/// Builds `host.c` as the program `host` in `folder`.
fn compile(folder: &Path, [compiler, language, standard]: [&str; 3], flags: &[&str]) -> Output {
    Header::new("samples.h").with::<Sample>().write(folder.join("samples.h")).unwrap();
    fs::write(folder.join("host.c"), include_str!("host.c")).unwrap();
    Command::new(compiler)
        .args([language, standard, "-Wall", "-Wextra", "-Wpedantic", "-Wundef", "-Werror"])
        .args(flags)
        .args(["host.c", "-o", "host"])
        .current_dir(folder)
        .output()
        .unwrap_or_else(|error| panic!("cannot run {compiler}: {error}"))
}

#[test]
fn rust_reads_the_structs_that_c_and_cpp_write() {
    for compiler in COMPILERS {
        let folder = tempfile::tempdir().unwrap();
        let build = compile(folder.path(), compiler, &[]);
        let messages = String::from_utf8_lossy(&build.stderr);
        assert!(build.status.success() && messages.is_empty(), "{compiler:?}:\n{messages}");

        let written = Command::new(folder.path().join("host")).output().unwrap().stdout;
        assert_eq!(written.len(), size_of::<[Sample; 3]>(), "{compiler:?}");
        // SAFETY: there are that many bytes, and every field of `Sample` takes any bits.
        let samples = unsafe { written.as_ptr().cast::<[Sample; 3]>().read_unaligned() };
        assert_eq!(samples, [0, 1, 2].map(expected), "{compiler:?}");
    }
}

#[test]
fn a_host_compiler_with_another_layout_refuses_the_header() {
    for compiler in COMPILERS {
        let folder = tempfile::tempdir().unwrap();
        let build = compile(folder.path(), compiler, &["-fpack-struct=1"]);
        let messages = String::from_utf8_lossy(&build.stderr);
        let is_about_position = |line: &str| line.contains("error") && line.contains("position");
        assert!(messages.lines().any(is_about_position), "{compiler:?}:\n{messages}");
    }
}
