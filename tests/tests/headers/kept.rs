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
