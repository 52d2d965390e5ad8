//! Hand-written C against Rust types, on a device.

use skc_codegen::Header;
use skc_kernels::{Error, Program, Report, verify_source};
use skc_tests::shapes::{Emitter, Out, Ray};
use skc_tests::{assert_mentions, device};

const KEPT: &str = "
    typedef struct { float inner, outer; } MyCone;
    typedef struct {
        int type; float gain[3]; uint tex;
        union { MyCone cone; MyCone flood; struct { float u[3], v[3]; } panel; };
        uint flags;
    } Emitter;
    typedef struct { float3 dir; uint id; } Ray;
    typedef struct { struct { long a; uchar b; } i[2]; uchar z; } Out;
";

fn check(kept: &str) -> Result<Report, Error> {
    let header = Header::new("kept.h").with::<Emitter>().with::<Ray>().with::<Out>();
    verify_source(Program::builder(&device()).source("kept.h", kept), &header)
}

fn differences(kept: &str) -> Vec<String> {
    let Err(Error::Mismatch(report)) = check(kept) else { panic!("expected a mismatch") };
    report.mismatches().iter().map(ToString::to_string).collect()
}

#[test]
fn matching_c_passes() {
    assert_mentions(check(KEPT).unwrap(), &["3 types checked"]);
}

#[test]
fn every_difference_is_reported_at_once() {
    let kept = KEPT
        .replace("uint tex", "int tex")
        .replace("float3 dir", "float dir[3]")
        .replace("uchar b;", "uchar extra, b;");
    let expected = [
        "Emitter.tex: type uint in Rust, int on the device",
        "Ray: size 32 in Rust, 16 on the device",
        "Ray: alignment 16 in Rust, 4 on the device",
        "Ray.dir: size 16 in Rust, 12 on the device",
        "Ray.dir: type float3 in Rust, another type on the device",
        "Ray.id: offset 16 in Rust, 12 on the device",
        "Out.i[0].b: offset 8 in Rust, 9 on the device",
    ];
    assert_eq!(differences(&kept), expected);
}

#[test]
fn missing_fields_and_types_are_named() {
    let kept = KEPT
        .replace(" panel;", " other;")
        .replace("} Ray;", "} Beam;")
        .replace("uchar z", "char z");
    let expected = [
        "Emitter.panel: a field in Rust, but missing in C",
        "Ray: a type in Rust, but nothing of that name in C",
        "Out.z: type uchar in Rust, char on the device",
    ];
    assert_eq!(differences(&kept), expected);
}

#[test]
fn c_that_does_not_compile_gives_its_own_log() {
    assert_mentions(check("\nnonsense here;").unwrap_err(), &["cannot build", "kept.h:2"]);
}

#[test]
fn typedefs_are_compared_too() {
    #[skc_types::module]
    mod typedefs {
        pub type Mode = skc_tests::forms::BlendMode;
        pub type Real = f32;
        pub type Cones = [skc_tests::shapes::Cone; 2];
    }
    let kept = "typedef uint BlendMode; typedef uchar Mode; typedef int Real; typedef struct { float outer, inner; } Cones[2];";
    let source = Program::builder(&device()).source("kept.h", kept);
    let error =
        verify_source(source, &Header::new("kept.h").with_module(typedefs::MODULE)).unwrap_err();
    let expected = [
        "BlendMode: type uchar in Rust, uint",
        "Real: type float in Rust, int",
        "Cones[0].inner: offset 0 in Rust, 4",
        "5 differences",
    ];
    assert_mentions(error, &expected);
}
