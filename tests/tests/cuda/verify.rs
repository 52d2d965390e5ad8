//! Round trips on a GPU.

use skc_codegen::Header;
use skc_cuda::{Check, Error, Report, SkipReason};
use skc_tests::graph::GRAPHS;
use skc_tests::{assert_mentions, built_ins, deep, faults, meshes, shapes};
use skc_types::prelude::*;

fn verify(header: &Header) -> Result<Report, Error> {
    skc_cuda::verify(&skc_cuda::context(0)?, header)
}

/// Asserts that both sides agree, and that nothing went wholly unchecked.
#[track_caller]
fn round_trip(header: &Header) -> Report {
    let report = verify(header).unwrap();
    assert_eq!(report.unsupported().count(), 0, "{report}");
    report
}

#[test]
#[ignore = "needs a GPU"]
fn every_built_in_type_makes_every_trip() {
    let report = round_trip(&built_ins::header());
    assert_eq!((report.checked(), report.skips()), (built_ins::COUNT, &[][..]), "{report}");
}

#[test]
#[ignore = "needs a GPU"]
fn the_hard_shapes_round_trip_but_for_a_flexible_array() {
    let report = round_trip(&Header::new("shapes.h").with_module(shapes::MODULE));
    let absent = report.skips().iter().filter(|skip| skip.reason == SkipReason::NoFlexibleArrays);
    assert_eq!(Vec::from_iter(absent.map(|skip| &skip.item)), ["struct qv_chunk.items"]);
}

#[test]
#[ignore = "needs a GPU"]
fn enums_flags_addresses_and_constants_round_trip() {
    assert_mentions(round_trip(&meshes::header()), &["30 constants", "Rust and the device agree"]);
}

#[test]
#[ignore = "needs a GPU"]
fn random_type_graphs_round_trip() {
    for graph in GRAPHS {
        let report = round_trip(&graph.header());
        let missed_global = report.skips().iter().any(|skip| skip.check == Some(Check::Global));
        assert!(report.checked() >= 100 && !missed_global, "{report}");
    }
}

#[test]
#[ignore = "needs a GPU"]
fn planted_faults_are_caught() {
    faults::assert_all_are_caught(|header| match verify(header) {
        Err(Error::Mismatch(report)) => report,
        other => panic!("expected a mismatch, got {other:?}"),
    });
}

#[test]
#[ignore = "needs a GPU"]
fn a_type_that_outgrows_constant_memory_on_the_device_is_a_mismatch() {
    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    struct Block {
        words: [u32; 4000],
    }
    let larger = "typedef struct { skc_uint words[5000]; } Other;\n#define Block Other";
    let error = verify(&Header::new("block.h").with::<Block>().after(larger)).unwrap_err();
    assert_mentions(error, &["Block: size 16000 in Rust, 20000 on the device"]);
}

#[test]
#[ignore = "needs a GPU"]
fn types_and_tables_at_the_limits_round_trip() {
    #[skc_types::module]
    #[expect(clippy::large_const_arrays)]
    mod limits {
        #[derive(Clone, Copy, skc_types::Shared)]
        #[repr(C, align(256))]
        pub struct Page(u32);

        pub const BEYOND_CONSTANT_MEMORY: [u32; 20_000] = [0x0102_0304; 20_000];
    }
    let report = round_trip(&Header::new("limits.h").with_module(limits::MODULE));
    assert_eq!((report.checked(), report.skips()), (2, &[][..]), "{report}");
    assert_eq!(round_trip(&Header::new("deep.h").with::<deep::L40>()).checked(), 40);
    assert_eq!(round_trip(&Header::new("empty.h")).checked(), 0);
}
