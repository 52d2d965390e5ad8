//! Hand-written C against Rust types, on a device.

use skc_codegen::Header;
use skc_kernels::{Error, Program, Report, SkipReason, verify_source};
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
fn matching_c_passes_in_the_devices_newest_language() {
    let header = Header::new("kept.h").with::<Emitter>().with::<Out>();
    let builds = |options: &&str| {
        Program::builder(&device())
            .options(options)
            .source("e.cl", "kernel void k() {}")
            .build()
            .is_ok()
    };
    let newest = ["-cl-std=CL2.0", "-cl-std=CL3.0", "-cl-std=CL1.2"].into_iter().find(builds);
    let kept = Program::builder(&device()).options(newest.unwrap()).source("kept.h", KEPT);
    verify_source(kept, &header).unwrap();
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
        "Out.i[0].extra: nothing in Rust, but a field in C",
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

#[test]
fn a_field_that_lies_in_padding_is_named() {
    let found = differences(&KEPT.replace("uint id;", "uint id; float t;"));
    assert_eq!(found, ["Ray.t: nothing in Rust, but a field in C"]);
}

#[skc_types::module]
#[expect(dead_code)]
mod values {
    use skc_types::prelude::*;

    #[derive(Clone, Copy, Shared)]
    #[repr(C, u32)]
    pub enum Shape {
        Dot,
        Disc(f32),
    }

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct Item(pub u32);

    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    pub struct List {
        pub len: u32,
        #[skc(flexible)]
        pub items: [Item; 0],
    }

    pub const TILE: usize = 16;
    pub const GAIN: f32 = 0.1;
    pub const STEPS: [i16; 2] = [3, -4];
    pub const HOST_ONLY: u8 = 1;

    extern "OpenCL" {
        pub fn draw();
    }
}

const VALUES: &str = "
    enum { SHAPE_DOT, SHAPE_DISC };
    typedef struct { uint tag; union { float Disc; }; } Shape;
    typedef struct { uint _0; } Item;
    typedef struct { uint len; Item items[]; } List;
    #define TILE (4 * 4)
    constant float GAIN = 0.1f;
    constant short STEPS[] = { 3, -4 };
";

fn check_values(kept: &str) -> Result<Report, Error> {
    verify_source(
        Program::builder(&device()).source("kept.h", kept),
        &Header::new("kept.h").with_module(values::MODULE),
    )
}

#[test]
fn values_and_strides_are_compared() {
    for (from, to, expected) in [
        ("SHAPE_DOT, SHAPE_DISC", "SHAPE_DISC, SHAPE_DOT", "SHAPE_DOT: value 0 in Rust, 1"),
        ("(4 * 4)", "8", "TILE: value 16 in Rust, 8"),
        ("(4 * 4)", "16.5f", "TILE: value 16 in Rust"),
        ("0.1f", "0.2f", "GAIN: value 0.1 in Rust"),
        ("-4", "-5", "STEPS[1]: value -4 in Rust, -5"),
        ("Item items[]", "struct { uint _0, more; } items[]", "List.items[0]: size 4 in Rust, 8"),
    ] {
        assert_mentions(check_values(&VALUES.replace(from, to)).unwrap_err(), &[expected]);
    }
}

#[test]
fn a_table_that_is_shorter_in_c_is_not_read_past_its_end() {
    #[skc_types::module]
    mod long {
        pub const TABLE: [u32; 500] = [7; 500];
    }
    let kept = Program::builder(&device()).source("kept.h", "constant uint TABLE[] = { 7, 8 };");
    let outcome = verify_source(kept, &Header::new("kept.h").with_module(long::MODULE));
    let Err(Error::Mismatch(report)) = outcome else { panic!("expected a mismatch") };
    let expected = [
        "TABLE: size 2000 in Rust, 8 on the device",
        "TABLE[1]: value 7 in Rust, 8 on the device",
        "TABLE[2]: value 7 in Rust, no number on the device",
    ];
    assert_eq!(Vec::from_iter(report.mismatches().iter().map(ToString::to_string)), expected);
}

#[test]
fn the_report_says_what_it_could_not_compare() {
    let report = check_values(VALUES).unwrap();
    let skips = Vec::from_iter(report.skips().iter().map(|skip| (&*skip.item, skip.reason)));
    let expected = [
        ("HOST_ONLY", SkipReason::NotInC),
        ("Shape", SkipReason::UnionMembers),
        ("draw", SkipReason::NotCompared),
    ];
    assert_eq!(skips, expected);
    assert_mentions(report, &["3 types and 5 constants checked, 1 not in C, 1 not compared"]);
}
