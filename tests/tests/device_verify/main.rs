//! Round trips on a real device.

mod kept;
mod mutations;

use skc_codegen::Header;
use skc_kernels::{Check, Error, Report, SkipReason, verify};
use skc_tests::graph::GRAPHS;
use skc_tests::{announce, assert_mentions, built_ins, deep, device, faults, forms, shapes};
use skc_types::__private;
use skc_types::prelude::*;

#[track_caller]
fn round_trip(header: &Header) -> Report {
    let report = verify(&device(), header).unwrap();
    for skip in report.skips().iter().filter(|skip| skip.check.is_none()) {
        let lacks_fp64 = skip.reason == SkipReason::NoFp64 && !device().info().has_fp64();
        assert!(lacks_fp64 || skip.reason == SkipReason::DriverBug, "{report}");
    }
    if report.unsupported().next().is_some() {
        announce(format_args!(
            "skipped as unsupported: {}",
            Vec::from_iter(report.unsupported()).join(", ")
        ));
    }
    report
}

/// A row's cells, after the type's name.
fn row(report: &Report, name: &str) -> String {
    let text = report.to_string();
    let cells = text.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
    Vec::from_iter(cells.unwrap().split_whitespace()).join(" ")
}

#[test]
fn every_built_in_type_makes_every_trip() {
    let report = round_trip(&built_ins::header());
    let complete =
        report.to_string().lines().filter(|line| line.matches(" ok").count() == 5).count();
    assert_eq!(complete + report.unsupported().count(), built_ins::COUNT - 1, "{report}");
    assert_eq!(row(&report, "skc_bool"), "1 1 ok ok ok ok not allowed");
}

#[test]
fn planted_faults_are_caught() {
    faults::assert_all_are_caught(|header| match verify(&device(), header) {
        Err(Error::Mismatch(report)) => report,
        other => panic!("expected a mismatch, got {other:?}"),
    });
}

#[test]
fn the_hard_shapes_round_trip() {
    let report = round_trip(&Header::new("shapes.h").with_module(shapes::MODULE));
    assert_eq!(row(&report, "Emitter"), "48 4 ok ok ok ok ok");
    assert!(row(&report, "struct pack").starts_with("262153 1 ok"), "{report}");
}

#[test]
fn enums_flags_and_constants_round_trip() {
    let report = round_trip(&Header::new("forms.h").with_module(forms::MODULE));
    let constants = format!(
        "{} constants",
        27 - report.unsupported().filter(|name| !name.starts_with("skc_")).count()
    );
    assert_mentions(report, &[&constants, "Rust and the device agree"]);
}

#[test]
fn random_type_graphs_round_trip() {
    if device().info().name().starts_with("llvmpipe")
        && std::env::var_os("SKC_ALL_GRAPHS").is_none()
    {
        announce(
            "skipped all but 20 random types: llvmpipe takes minutes for more; set SKC_ALL_GRAPHS",
        );
        let module = GRAPHS[0].module;
        round_trip(
            &Header::new("graph.h")
                .with_module(__private::module("", &__private::module_parts(module).1[..20])),
        );
        return;
    }
    for graph in GRAPHS {
        round_trip(&graph.header());
    }
}

#[test]
fn a_graph_with_a_trillion_paths_takes_two_cases_a_level() {
    let report = round_trip(&Header::new("deep.h").with::<deep::L40>());
    assert_eq!(row(&report, "L40"), "4 4 ok ok ok ok ok");
}

#[test]
fn a_type_past_the_limit_has_its_layout_checked_and_says_so() {
    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    struct Vast([u8; 1 << 25], u8);

    let report = round_trip(&Header::new("vast.h").with::<Vast>());
    assert_eq!(row(&report, "Vast"), "33554433 1 ok too large too large too large too large");
}

#[test]
fn a_report_with_no_check_in_it_claims_no_agreement() {
    let report = round_trip(&Header::new("empty.h"));
    assert!(
        report.checked() == 0 && report.to_string().ends_with("\nnothing was checked"),
        "{report}"
    );
    let report = round_trip(&Header::new("double.h").with::<f64>());
    assert_eq!(report.to_string().contains("agree"), device().info().has_fp64(), "{report}");
}

#[test]
fn an_over_aligned_type_makes_only_the_trips_that_can_be_aligned() {
    #[derive(Clone, Copy, Shared)]
    #[repr(C, align(256))]
    struct Page(u32);

    let report = round_trip(&Header::new("page.h").with::<Page>());
    let skips = Vec::from_iter(
        report.skips().iter().map(|skip| (&*skip.item, skip.check.unwrap(), skip.reason)),
    );
    assert_eq!(
        skips,
        [
            ("Page", Check::Local, SkipReason::OverAligned),
            ("Page", Check::ByValue, SkipReason::NotAllowed)
        ]
    );
}

#[test]
fn long_tables_and_lower_case_constants_are_verified() {
    #[skc_types::module]
    #[expect(non_upper_case_globals, clippy::large_const_arrays)]
    mod awkward {
        pub const LONG: [u32; 16_000] = [0x0102_0304; 16_000];
        pub const first: u32 = 1;
        pub const bits: u32 = 2;
        pub type Colour = skc_types::skc_half4;
    }
    assert_mentions(
        round_trip(&Header::new("awkward.h").with_module(awkward::MODULE)),
        &["3 constants checked"],
    );
}

#[test]
fn bare_halves_round_trip() {
    #[skc_types::module]
    mod bare {
        use skc_types::prelude::*;

        #[derive(Clone, Copy, Shared)]
        #[repr(transparent)]
        pub struct Weight(skc_half);

        pub const ONE: Weight = Weight(skc_half::from_bits(0x3c00));

        extern "OpenCL" {
            pub fn scale(values: &mut [skc_half], rows: &[[skc_half; 3]]);
        }
    }
    let header = Header::new("bare.h").before("#define SKC_HALF_BARE").with_module(bare::MODULE);
    assert_eq!(row(&round_trip(&header), "skc_half"), "2 2 ok ok ok ok ok");
}
