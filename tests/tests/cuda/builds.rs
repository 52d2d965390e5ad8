//! What NVRTC makes of sources, files, defines and options. No GPU is needed.

use skc_codegen::__private::Unit;
use skc_codegen::{Header, Sources};
use skc_cuda::Error;
use skc_tests::{assert_mentions, folder_with};

use crate::{compile, header, sources};

fn with(source: &str) -> Sources {
    Sources::new().header(&header()).source("my dir é/k.cu", source)
}

fn ptx(sources: &Sources) -> String {
    String::from_utf8(skc_cuda::compile(sources, "compute_80").unwrap().image().into()).unwrap()
}

#[test]
fn a_program_compiles_to_a_cubin_or_to_ptx_without_a_warning() {
    let compiled = compile(&sources()).unwrap();
    assert!(compiled.image().starts_with(b"\x7fELF"));
    assert_eq!(compiled.log(), "");
    assert_mentions(ptx(&sources()), &[".target sm_80", ".entry echo(", ".entry fill64("]);
    assert_mentions(ptx(&sources().options("-arch compute_90")), &[".target sm_90"]);
}

#[test]
fn each_api_sees_its_own_prototypes() {
    let text = header().render().unwrap();
    let add = "add(\n    skc_uint* out,\n    // May be null.\n    const skc_uint* bias,\n";
    assert_mentions(&text, &[&format!("extern \"C\" __global__ void {add}"), "kernel void add("]);
    assert!(!text.contains("kernel void echo") && !text.contains("__ void only_for_opencl"));
}

#[test]
fn cuda_takes_by_value_what_only_opencl_drivers_get_wrong() {
    #[skc_types::module]
    mod both {
        extern "OpenCL + CUDA" {
            pub fn toggle(is_on: bool);
        }
    }
    #[skc_types::module]
    mod array {
        extern "CUDA" {
            pub fn sum(terms: [f32; 4]);
        }
    }
    let refusal = |module| Header::new("k.h").with_module(module).render().unwrap_err();
    assert_mentions(refusal(both::MODULE), &["cannot take `is_on` by value"]);
    assert_mentions(refusal(array::MODULE), &["`terms` is an array"]);
}

#[test]
fn errors_and_warnings_name_the_users_files_and_lines() {
    let source = "#include \"kernels.h\"\n#include \"inner.h\"\n\n__device__ Missing b;\n";
    let broken = with(source).include("inner.h", "\r\n__device__ int a = unknown;\r\n");
    let error = compile(&broken).unwrap_err();
    assert!(matches!(error, Error::Build(_)));
    assert_mentions(error, &["inner.h(2): error", "my dir é/k.cu(4): error"]);

    let warned = compile(&with("\n__global__ void k() { int unused; }")).unwrap();
    assert_mentions(warned.log(), &["my dir é/k.cu(2): warning"]);
}

#[test]
fn files_on_disk_are_found_by_either_kind_of_include() {
    let folder = folder_with(&[
        ("src/k.cu", "#include \"near.h\"\n#include <lib/far.h>\n__device__ int sum = NEAR + FAR;"),
        ("src/near.h", "\u{feff}#pragma once\n#define NEAR 40000\n"),
        ("include/lib/far.h", "#include \"farther.h\"\n"),
        ("include/lib/farther.h", "#define FAR (1000 + EXTRA)\n"),
    ]);
    let sources = Sources::new().file(folder.path().join("src/k.cu")).options("-D EXTRA=7");
    assert_mentions(compile(&sources).unwrap_err(), &["lib/far.h", "`-I /usr/local/cuda/include`"]);
    let include = format!("-I \"{}\"", folder.path().join("include").display());
    assert_mentions(ptx(&sources.options(include)), &["sum = 41007"]);
}

#[test]
fn the_toolkits_headers_are_left_to_the_compiler() {
    let toolkit = folder_with(&[("cuda_fp16.h", "#define FROM_THE_TOOLKIT 1\n")]);
    let sources = with("#include \"cuda_fp16.h\"\nstatic_assert(FROM_THE_TOOLKIT, \"\");")
        .options(format!("-I \"{}\"", toolkit.path().display()));
    compile(&sources).unwrap();
    assert!(!Unit::for_cuda(&sources).unwrap().text().contains("#define FROM_THE_TOOLKIT"));
}

#[test]
fn a_define_keeps_its_type_and_its_bits() {
    let source = "static_assert(sizeof(GAIN) == 4 && sizeof(BIG) == 8, \"\");\n\
                  __device__ float gain = GAIN; __device__ unsigned long long big = BIG;";
    let sources = Sources::new().source("k.cu", source).define("GAIN", 0.1f32);
    assert_mentions(ptx(&sources.define("BIG", 1u64 << 40)), &["0f3DCCCCCD", "1099511627776"]);
}

#[test]
fn a_redefined_constant_does_not_build() {
    let error = compile(&with("#include \"kernels.h\"\n#define STEP 4\n")).unwrap_err();
    assert_mentions(error, &["k.cu(2)", "Rust defines STEP in kernels.h"]);
    assert_mentions(compile(&sources().options("-DSTEP=4")).unwrap_err(), &["`STEP`"]);

    let folder = folder_with(&[("library.h", "#undef STEP\n#define STEP 4\n")]);
    let include = format!("-I \"{}\"", folder.path().display());
    let hidden = with("#include \"kernels.h\"\n#include <library.h>\n").options(include);
    assert_mentions(compile(&hidden).unwrap_err(), &["redefinition of macro \"STEP\""]);
}

#[test]
fn bad_options_and_bad_text_are_errors() {
    assert_mentions(compile(&sources().options("--bogus")).unwrap_err(), &["--bogus"]);
    assert_mentions(compile(&sources().options("-dlto")).unwrap_err(), &["neither", "-dlto"]);
    assert_mentions(skc_cuda::compile(&sources(), "sm_1").unwrap_err(), &["-arch=sm_1"]);
    assert_mentions(skc_cuda::compile(&sources(), "sm\0").unwrap_err(), &["NUL"]);
    assert_mentions(compile(&with("\n\0")).unwrap_err(), &["k.cu(2)", "NUL"]);
}
