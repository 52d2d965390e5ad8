//! Random type graphs, against rustc and the C compilers.

use skc_tests::clang;
use skc_tests::graph::GRAPHS;
use skc_types::__private::Kind;

#[test]
fn descriptions_have_the_offsets_that_rustc_chose() {
    for (ty, expected) in GRAPHS.iter().flat_map(|graph| (graph.offsets)()) {
        let described: Vec<usize> = match &ty.kind {
            Kind::Record(record) => record.fields().map(|(offset, _)| offset).collect(),
            Kind::Enum(enumeration) => {
                let fields = enumeration.variants.iter().flat_map(|variant| variant.fields());
                fields.map(|(offset, _)| enumeration.data_offset + offset).collect()
            }
            _ => unreachable!(),
        };
        let item = ty.item().unwrap();
        assert_eq!(described, expected, "{}::{}", item.rust_module, item.rust_name);
    }
}

#[test]
fn their_headers_build_everywhere() {
    for graph in GRAPHS {
        clang::assert_builds_everywhere(&graph.header().render().unwrap());
    }
}

#[test]
fn their_headers_pass_the_checks_for_kept_c() {
    for graph in GRAPHS {
        let source = graph.header().render().unwrap() + &graph.header().render_checks().unwrap();
        clang::opencl(&[("all.h", &source)], "#include \"all.h\"\n").unwrap();
    }
}
