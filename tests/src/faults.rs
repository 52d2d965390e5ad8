//! Faults to plant in a device's view of a header. `verify` must catch each through every API, by
//! its values as well as its layout.

use skc_codegen::Header;
use skc_kernels::{Check, Mismatch, Report};
use skc_types::prelude::*;

use crate::assert_mentions;

/// Verifies a header, which must fail, and gives the report.
pub type Verify = fn(&Header) -> Report;

/// Plants each fault in turn, and asserts what the report says of it.
pub fn assert_all_are_caught(verify: Verify) {
    swapped_fields(verify);
    a_wrong_type_of_the_same_size(verify);
    a_wrong_offset(verify);
    a_wrong_stride(verify);
    a_wrong_constant_variant_or_bit_field(verify);
}

#[derive(Clone, Copy, Shared)]
#[repr(C)]
struct Sample {
    first: u32,
    second: u32,
    small: [u16; 2],
    lanes: skc_float2,
}

const RIGHT: &str = "skc_uint first; skc_uint second; skc_ushort small[2]; skc_float2 lanes;";

/// Verifies `Sample` on a device that has these members for it instead.
fn with_members(verify: Verify, from: &str, to: &str) -> Report {
    let swap =
        format!("typedef struct {{ {} }} Other;\n#define Sample Other", RIGHT.replace(from, to));
    let header = Header::new("sample.h").with::<Sample>().after(&swap);
    verify(&header)
}

/// Each place where a check failed.
fn places(report: &Report, check: Check) -> Vec<&str> {
    let failed = report.mismatches().iter().filter(|mismatch| mismatch.check == check);
    failed.map(|mismatch| mismatch.field.as_str()).collect()
}

fn swapped_fields(verify: Verify) {
    let report = with_members(
        verify,
        "skc_uint first; skc_uint second;",
        "skc_uint second; skc_uint first;",
    );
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

fn a_wrong_type_of_the_same_size(verify: Verify) {
    for (from, to, place) in [
        ("skc_uint second", "int second", "[1].second"),
        ("skc_uint second", "float second", "[0].second"),
        ("skc_ushort small", "short small", "[1].small[0]"),
        ("skc_float2", "skc_uint2", "[0].lanes.s0"),
    ] {
        let report = with_members(verify, from, to);
        assert!(places(&report, Check::Offset).is_empty());
        assert_eq!(places(&report, Check::Global)[0], place, "{to}");
        let Mismatch { item, expected, found, .. } = &report.mismatches()[0];
        assert!(item == "Sample" && expected != found);
    }
}

fn a_wrong_offset(verify: Verify) {
    let report = with_members(verify, "skc_ushort small", "skc_ushort gap; skc_ushort small");
    assert_eq!(places(&report, Check::Offset), [".small"]);
    assert!(places(&report, Check::Size).is_empty());
    assert_eq!(places(&report, Check::Global)[0], "[0].small[0]");
}

fn a_wrong_stride(verify: Verify) {
    let report = with_members(verify, "skc_float2 lanes;", "skc_float2 lanes; skc_ulong extra;");
    assert!(places(&report, Check::Offset).is_empty());
    assert_eq!(places(&report, Check::Global)[0], "[1].first");
    assert_mentions(report, &["Sample: size 24 in Rust, 32 on the device", "not run"]);
}

fn a_wrong_constant_variant_or_bit_field(verify: Verify) {
    let header = Header::new("forms.h").with_module(crate::forms::MODULE).after(
        "#undef MINUS_ZERO\n#define MINUS_ZERO 0.0f\n#undef LEVEL_NEXT\n#define LEVEL_NEXT 7\n\
         #define Entry_get_layer(word) ((word) >> 41 & 0xff)",
    );
    let report = verify(&header);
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
