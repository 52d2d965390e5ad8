//! `verify` catches a device that sees another definition, by its values as well as its layout.

use skc_codegen::Header;
use skc_kernels::{Check, Error, Mismatch, Report, verify};
use skc_tests::{assert_mentions, device};
use skc_types::prelude::*;

#[derive(Clone, Copy, Shared)]
#[repr(C)]
struct Sample {
    first: u32,
    second: u32,
    small: [u16; 2],
    lanes: skc_float2,
}

const RIGHT: &str = "uint first; uint second; ushort small[2]; float2 lanes;";

fn mismatch(header: &Header) -> Report {
    match verify(&device(), header) {
        Err(Error::Mismatch(report)) => report,
        other => panic!("expected a mismatch, got {other:?}"),
    }
}

/// Verifies `Sample` on a device that has these members for it instead.
fn with_members(from: &str, to: &str) -> Report {
    let swap =
        format!("typedef struct {{ {} }} Other;\n#define Sample Other", RIGHT.replace(from, to));
    let header = Header::new("sample.h").with::<Sample>().after(&swap);
    mismatch(&header)
}

/// Each place where a check failed.
fn places(report: &Report, check: Check) -> Vec<&str> {
    let failed = report.mismatches().iter().filter(|mismatch| mismatch.check == check);
    failed.map(|mismatch| mismatch.field.as_str()).collect()
}

#[test]
fn swapped_fields() {
    let report = with_members("uint first; uint second;", "uint second; uint first;");
    assert_eq!(places(&report, Check::Offset), [".first", ".second"]);
    for trip in [Check::Global, Check::Constant, Check::Local, Check::ByValue] {
        assert_eq!(places(&report, trip)[..2], ["[0].first", "[0].second"], "{trip:?}");
    }
    assert_mentions(
        report,
        &[
            "MISMATCH",
            "Sample.first: offset 0 in Rust, 4 on the device",
            "Sample[0].first: expected ",
        ],
    );
}

#[test]
fn a_wrong_type_of_the_same_size() {
    for (from, to, place) in [
        ("uint second", "int second", "[1].second"),
        ("uint second", "float second", "[0].second"),
        ("ushort small", "short small", "[1].small[0]"),
        ("float2", "uint2", "[0].lanes.s0"),
    ] {
        let report = with_members(from, to);
        assert!(places(&report, Check::Offset).is_empty());
        assert_eq!(places(&report, Check::Global)[0], place, "{to}");
        let Mismatch { item, expected, found, .. } = &report.mismatches()[0];
        assert!(item == "Sample" && expected != found);
    }
}

#[test]
fn a_wrong_offset() {
    let report = with_members("ushort small", "ushort gap; ushort small");
    assert_eq!(places(&report, Check::Offset), [".small"]);
    assert!(places(&report, Check::Size).is_empty());
    assert_eq!(places(&report, Check::Global)[0], "[0].small[0]");
}

#[test]
fn a_wrong_stride() {
    let report = with_members("float2 lanes;", "float2 lanes; ulong extra;");
    assert!(places(&report, Check::Offset).is_empty());
    assert_eq!(places(&report, Check::Global)[0], "[1].first");
    assert_mentions(report, &["Sample: size 24 in Rust, 32 on the device", "not run"]);
}

#[test]
fn a_wrong_constant_variant_or_bit_field() {
    let header = Header::new("forms.h").with_module(skc_tests::forms::MODULE).after(
        "#undef MINUS_ZERO\n#define MINUS_ZERO 0.0f\n#undef LEVEL_NEXT\n#define LEVEL_NEXT 7\n\
         #define Entry_get_layer(word) ((word) >> 41 & 0xff)",
    );
    let report = mismatch(&header);
    assert_eq!(report.mismatches().len(), 3, "{report}");
    assert_mentions(
        report,
        &[
            "MINUS_ZERO byte 3: value 0x80 in Rust, 0x00",
            "LEVEL_NEXT: value -7 in Rust, 7",
            "Entry_get_layer",
        ],
    );
}
