//! The checks-only header, for C that users keep by hand.

use skc_tests::shapes::Emitter;
use skc_tests::{assert_mentions, clang};

use crate::header_of;

const KEPT: &str = "
    typedef enum { EM_NONE = -1 } EmKind;
    typedef struct { float inner, outer; } MyCone;
    typedef struct {
        EmKind type; float gain[3]; uint tex;
        union { MyCone cone; MyCone flood; struct { float u[3], v[3]; } panel; };
        uint flags;
    } Emitter;
";

fn check(kept: &str) -> Result<(), String> {
    let checks = header_of::<Emitter>().render_checks().unwrap();
    clang::opencl(&[("checks.h", &checks)], &format!("{kept}\n#include \"checks.h\"\n"))
}

#[test]
fn matching_c_passes_whatever_it_calls_its_inner_types() {
    check(KEPT).unwrap();
}

#[test]
fn a_macro_named_bool_makes_no_difference() {
    check(&format!("#define bool int\n{KEPT}")).unwrap();
}

#[test]
fn each_difference_is_named() {
    for (from, to, expected) in [
        ("uint tex", "int tex", "Emitter.tex has type uint"),
        ("inner, outer", "outer, inner", "Emitter.cone.inner has offset 20"),
        ("MyCone flood", "float2 __attribute__((packed)) flood", "Emitter.flood has type Cone"),
        ("u[3], v[3]", "u[2], w, v[3]", "Emitter.panel.u has type float[3]"),
        ("uint flags;", "uint flags, extra;", "Emitter has size 48"),
        ("uint tex;", "uint texture;", "no member named 'tex'"),
    ] {
        assert_mentions(check(&KEPT.replace(from, to)).unwrap_err(), &[expected]);
    }
}

#[test]
fn a_field_in_padding_and_a_changed_value_are_differences_on_the_host_too() {
    #[skc_types::module]
    mod rust {
        pub type Ray = skc_tests::shapes::Ray;
        pub type Mode = skc_tests::forms::BlendMode;
        pub const GAIN: f32 = 0.1;
        pub const BACK: i64 = -2;
    }
    let checks =
        skc_codegen::Header::new("rust.h").with_module(rust::MODULE).render_checks().unwrap();
    let kept = "typedef struct { FLOAT3 dir; unsigned id; } Ray; typedef unsigned char Mode; typedef Mode BlendMode;
        enum { BLEND_MODE_SRC_OVER = 1, BLEND_ADD = 200 };
        #define GAIN 0.1
        #define BACK (-2)
        #include \"checks.h\"\n";
    let files = [("checks.h", &*checks)];
    let on_host =
        "#define CL_TARGET_OPENCL_VERSION 300\n#include <CL/opencl.h>\n#define FLOAT3 cl_float3\n";
    let outcomes = |kept: &str| {
        let host = |compiler| {
            clang::compile(compiler, &["-xc", "-std=c11"], &files, &[on_host, kept].concat())
        };
        [clang::opencl(&files, &kept.replace("FLOAT3", "float3")), host("clang"), host("gcc")]
    };
    outcomes(kept).into_iter().for_each(Result::unwrap);
    outcomes(&kept.replace("#define BACK (-2)", "#define SKC_CHECK_WITHOUT_BACK"))
        .into_iter()
        .for_each(Result::unwrap);
    for (from, to, expected) in [
        ("unsigned id;", "unsigned id; float t;", &["Ray has fewer fields", "missing"][..]),
        ("unsigned id;", "int id;", &["Ray.id has type uint"]),
        ("= 200", "= 2", &["BLEND_ADD is 200"]),
        ("0.1", "0.2", &["GAIN is 0.1"]),
        ("(-2)", "2", &["BACK is -2"]),
    ] {
        for outcome in outcomes(&kept.replace(from, to)) {
            assert_mentions(outcome.unwrap_err(), expected);
        }
    }
}

#[test]
fn kept_c_may_use_opencls_atomics() {
    #[skc_types::module]
    mod rust {
        use skc_types::prelude::*;

        #[derive(Clone, Copy, Shared)]
        #[repr(C)]
        pub struct Tally {
            pub total: skc_atomic_ulong,
            pub hits: skc_atomic_uint,
        }
        pub type Counter = skc_atomic_int;
    }
    let checks =
        skc_codegen::Header::new("rust.h").with_module(rust::MODULE).render_checks().unwrap();
    let check = |fields: &str| {
        let source = format!(
            "typedef struct {{ {fields} }} Tally; typedef atomic_int Counter;\n#include \"checks.h\"\n"
        );
        clang::opencl_for("spir64", "CL2.0", clang::FEATURES[0], &[("checks.h", &checks)], &source)
    };
    check("atomic_ulong total; atomic_uint hits;").unwrap_or_else(|log| panic!("{log}"));
    assert_mentions(
        check("atomic_ulong total; atomic_int hits;").unwrap_err(),
        &["Tally.hits has type uint"],
    );
    check("atomic_ulong total; atomic_uint hits, misses;").unwrap_err();
}
