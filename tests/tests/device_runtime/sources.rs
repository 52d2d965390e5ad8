//! Sources as people keep them: in memory, on disk, and with values that are known at run time.

use skc_codegen::Header;
use skc_tests::forms::BlendMode;
use skc_tests::{assert_mentions, folder_with};
use skc_types::prelude::*;

use crate::{HEAD, builder, run};

const TREE: [(&str, &str); 4] = [
    ("blur/w.h", "\u{feff}#pragma once\r\n#include \"../common/w.h\"\r\nenum { NEAR = 1 };"),
    (
        "common/w.h",
        "#ifndef W_H\n#define W_H\n#include \"../blur/w.h\"\nenum { FAR = 20 };\n#endif",
    ),
    ("inc/t.h", "enum { ANGLED = 300 }; // ends in \\"),
    ("w.h", "#error this is not the one beside the source"),
];

fn blur() -> String {
    let includes =
        "#include \"w.h\"\n#include \"./w.h\"\n#include \"..\\common\\w.h\"\n#include <t.h>";
    format!("{includes}\n{HEAD} {{ *out = NEAR + FAR + ANGLED; }}")
}

#[test]
fn includes_in_memory_resolve_as_in_c() {
    let given = TREE
        .iter()
        .fold(builder(), |builder, (name, text)| builder.include(name.replace("inc/", ""), text));
    assert_eq!(run(given.source("blur/k.cl", blur())).unwrap(), 321);
}

#[test]
fn a_file_brings_what_it_includes() {
    let folder = folder_with(&[&TREE[..], &[("blur/k.cl", &blur())]].concat());
    let builder = builder().file(folder.path().join("blur/k.cl"));
    assert_mentions(run(builder.clone()).unwrap_err(), &["blur/k.cl:4:", "t.h"]);
    let builder = builder.options(format!("-I \"{}/inc\"", folder.path().display()));
    assert_eq!(run(builder.clone()).unwrap(), 321);

    std::fs::write(folder.path().join("inc/t.h"), b"// Latin-1: \xe9\nenum { ANGLED = 400 };")
        .unwrap();
    assert_eq!(run(builder).unwrap(), 421);
}

#[test]
fn a_given_header_wins_over_a_stale_copy_beside_the_source() {
    let source = format!("#include \"answer.h\"\n{HEAD} {{ *out = 7; }}");
    let folder = folder_with(&[("k.cl", &source), ("answer.h", "#error stale")]);
    assert_eq!(run(builder().file(folder.path().join("k.cl"))).unwrap(), 7);
}

#[test]
fn the_driver_finds_a_file_that_a_macro_names() {
    let folder = tempfile::tempdir().unwrap();
    let source = format!("#define NAME \"w.h\"\n#include NAME\n{HEAD} {{ *out = W; }}");
    std::fs::write(folder.path().join("k.cl"), &source).unwrap();
    std::fs::write(folder.path().join("w.h"), "#define W 5\n").unwrap();
    assert_eq!(run(builder().file(folder.path().join("k.cl"))).unwrap(), 5);

    let in_memory = builder().include("w.h", "#define W 5").source("k.cl", source);
    assert_mentions(run(in_memory).unwrap_err(), &["k.cl has an `#include` of a macro"]);
}

#[test]
fn a_missing_file_is_named() {
    assert_mentions(
        run(builder().file("no/such é.cl")).unwrap_err(),
        &["no/such é.cl", "no such file"],
    );
}

#[test]
fn defines_keep_their_types_and_their_bits() {
    let checks = [
        "as_uint(SCALE) == 0x3eaaaaab && as_uint(NOT_A_NUMBER) == 0xffc12345",
        "sizeof(SMALL) == 1 && SMALL == -3 && WIDE == 0xfedcba9876543210 && sizeof(COUNT) == 4",
        "AXIS.z == 3 && MODE == 200 && ON",
    ];
    let source = format!(
        "#if COUNT == 12 && SMALL < 0\n{HEAD} {{ *out = {}; }}\n#endif",
        checks.join(" && ")
    );
    let builder = builder()
        .define("SCALE", 1.0f32 / 3.0)
        .define("NOT_A_NUMBER", f32::from_bits(0xffc1_2345))
        .define("SMALL", -3i8)
        .define("WIDE", 0xfedc_ba98_7654_3210u64)
        .define("COUNT", 12usize)
        .define("AXIS", skc_short3::new(1, 2, 3))
        .define("MODE", BlendMode::Plus)
        .define("ON", true)
        .source("k.cl", source);
    assert_eq!(run(builder.clone()).unwrap(), 1);
    // They need no header.
    builder.build().unwrap().raw_kernel("answer").unwrap();
}

#[test]
fn a_define_that_cannot_hold_is_refused() {
    let builder = || builder().source("k.cl", format!("{HEAD} {{}}")).define("N", 1u32);
    let forms = Header::new("forms.h").with::<BlendMode>();
    for (builder, expected) in [
        (builder().define("A\n#error", 1), "not a C identifier"),
        (builder().define("N", 2u32), "two values"),
        (builder().define("TABLE", [1, 2]), "`Constant<T>`"),
        (builder().options("-DN=1"), "`N`"),
        (builder().header(&forms).define("BLEND_ADD", 1), "forms.h"),
        (builder().source("late.cl", "#define N 2"), "late.cl:1:"),
    ] {
        assert_mentions(run(builder).unwrap_err(), &[expected]);
    }
}
