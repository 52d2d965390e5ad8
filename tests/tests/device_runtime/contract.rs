//! A kernel that disagrees with Rust never runs.

use skc_codegen::Header;
use skc_kernels::{Buffer, Error, ProgramBuilder};
use skc_tests::{announce, assert_mentions, device, folder_with};

use crate::builder;

macro_rules! module {
    ($name:ident, $tile:literal, $hot:literal $(, $more:item)?) => {
        #[skc_types::module]
        #[allow(dead_code)]
        mod $name {
            use skc_types::Shared;

            pub const TILE: usize = $tile;
            pub const FAST: bool = true;
            pub const WEIGHTS: [u32; 2] = [1, 2];
            pub type Real = f32;
            $($more)?

            #[derive(Clone, Copy, Shared)]
            #[repr(u32)]
            pub enum Kind {
                Hot = $hot,
            }

            #[derive(Clone, Copy, Shared)]
            #[repr(transparent)]
            pub struct Edge(pub u32);
            pub type Border = Edge;

            extern "OpenCL" {
                pub fn tile(out: &mut [u32]);
                pub fn area(out: &mut [u32], width: u32, height: u32, kind: Kind, edge: Edge);
            }
        }
    };
}

module!(m, 16, 1);
module!(wider, 32, 1);
module!(hotter, 16, 2);
module!(newer, 16, 1, pub const ADDED: u32 = 1;);

const TILE: &str = "kernel void tile(global uint* out) { *out = TILE; }";

fn header() -> Header {
    Header::new("m.h").with_module(m::MODULE)
}

fn launch_tile(builder: ProgramBuilder) -> Result<u32, Error> {
    let mut out = Buffer::zeroed(&device(), 1)?;
    // SAFETY: the kernel writes one element.
    unsafe { builder.build()?.launch(1, m::tile(&mut out)) }?;
    Ok(out.to_vec()?[0])
}

fn tile(source: &str) -> Result<u32, Error> {
    launch_tile(builder().header(&header()).source("k.cl", source))
}

fn area(parameters: &str) -> Result<(), Error> {
    let source = format!("#include \"m.h\"\nkernel void area(global uint* out, {parameters}) {{}}");
    builder().header(&header()).source("k.cl", source).build().map(drop)
}

#[test]
fn swapped_parameters_are_refused_at_every_start() {
    for (parameters, what) in [
        ("uint height, uint width, Kind kind, Edge edge", "`height` as parameter 2"),
        ("uint w, uint width, Kind kind, Edge edge", "`width` as parameter 3"),
        ("uint w, uint h, Edge a, Kind b", "`Edge` as parameter 4"),
        ("uint w, uint h, const Border a, uint b", "`Border` as parameter 4"),
    ] {
        for _ in 0..2 {
            assert_mentions(
                area(parameters).unwrap_err(),
                &["`area`", what, "(out, width, height, kind, edge)"],
            );
        }
    }
}

#[test]
fn a_kernel_may_rename_its_parameters_and_spell_their_base_types() {
    area("uint w, uint h, uint a, uint b").unwrap();
    area("uint width, const uint rows, Kind k, Border b").unwrap();
}

#[test]
fn a_source_cannot_redefine_what_rust_defines() {
    for (line, name) in [
        ("#define TILE 8", "TILE"),
        ("#undef TILE", "TILE"),
        ("# define KIND_HOT 2u", "KIND_HOT"),
        ("#define WEIGHTS other", "WEIGHTS"),
        ("#define Real double", "Real"),
    ] {
        let error = tile(&format!("#include \"m.h\"\n{line}\n{TILE}")).unwrap_err();
        assert_mentions(error, &["k.cl:2:", &format!("Rust defines {name} in m.h")]);
    }
    for harmless in [
        "#define TILE  16 // as in Rust",
        "#ifndef TILE\n#define TILE 8\n#endif",
        "#define Real(x) x",
    ] {
        assert_eq!(tile(&format!("#include \"m.h\"\n{harmless}\n{TILE}")).unwrap(), 16);
    }
}

#[test]
fn nor_can_a_file_that_only_the_driver_reads() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("old.h"), "#define TILE 8\n").unwrap();
    let path = folder.path().join("old.h");
    let source = format!("#include \"m.h\"\n#define OLD {path:?}\n#include OLD\n{TILE}");
    assert_mentions(tile(&source).unwrap_err(), &["'TILE' macro redefined"]);
}

#[test]
fn a_test_of_a_constant_sees_rusts_value_or_is_refused() {
    let test = "#if 0\n#elif QUICK\n#define VALUE 1\n#else\n#define VALUE 2\n#endif\n";
    let kernel = "kernel void tile(global uint* out) { *out = VALUE; }";
    assert_eq!(tile(&format!("#define QUICK FAST\n{test}{kernel}")).unwrap(), 1);
    let too_early = format!("#define QUICK FAST\n{test}#include \"m.h\"\n{kernel}");
    assert_mentions(tile(&too_early).unwrap_err(), &["k.cl:3:", "Rust defines FAST in m.h"]);
}

#[test]
fn a_header_with_other_constants_than_the_call_is_refused() {
    for (module, name) in [(wider::MODULE, "`TILE`"), (hotter::MODULE, "`Kind`")] {
        let text = Header::new("m.h").with_module(module).render().unwrap();
        let error = launch_tile(builder().include("m.h", text).source("k.cl", TILE)).unwrap_err();
        assert_mentions(error, &["launch `tile`", name]);
    }

    let program = builder().header(&header()).source("k.cl", TILE).build().unwrap();
    let mut out = Buffer::zeroed(&device(), 1).unwrap();
    // SAFETY: the kernel writes one element.
    unsafe {
        program.launch(1, m::tile(&mut out)).unwrap();
        assert_mentions(program.launch(1, newer::tile(&mut out)).unwrap_err(), &["`ADDED`"]);
        program.launch(1, m::tile(&mut out)).unwrap();
    }
}

#[test]
fn an_edited_header_is_refused_and_one_that_was_only_saved_or_joined_is_not() {
    let text = header().render().unwrap();
    let edited = builder().include("m.h", text.replace("TILE 16", "TILE 32")).source("k.cl", TILE);
    assert_mentions(launch_tile(edited).unwrap_err(), &["m.h", "generate it again"]);
    let prefixed = builder().include("m.h", text.replacen('\n', "\nint extra; ", 1));
    let refusal = launch_tile(prefixed.source("k.cl", TILE)).unwrap_err();
    assert_mentions(refusal, &["generate it again"]);

    let saved = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(launch_tile(builder().include("m.h", saved).source("k.cl", TILE)).unwrap(), 16);
    assert_eq!(
        launch_tile(builder().source("all.cl", format!("// Ours.\n{text}{TILE}"))).unwrap(),
        16
    );
}

#[test]
fn a_committed_header_is_checked_even_where_an_if_leaves_it_out() {
    let source = "#if 0\n#include \"m.h\"\n#endif\nkernel void tile(global float* out) {}";
    let folder = folder_with(&[("m.h", &header().render().unwrap()), ("k.cl", source)]);
    let error = launch_tile(builder().file(folder.path().join("k.cl"))).unwrap_err();
    assert_mentions(error, &["conflicting types for"]);
}

#[test]
fn a_macro_with_a_name_of_rusts_is_named() {
    let with =
        |options| launch_tile(builder().header(&header()).source("k.cl", TILE).options(options));
    assert_mentions(with("-DReal=float").unwrap_err(), &["`Real`", "m.h"]);
    assert_mentions(with("-D TILE=16").unwrap_err(), &["`TILE`", "m.h"]);
    assert_mentions(with("-Dwidth=3").unwrap_err(), &["the macro `width`", "m.h"]);
}

#[test]
fn doubles_keep_their_bits_when_literals_are_single() {
    #[skc_types::module]
    mod doubles {
        pub const G: f64 = -9.81;
        pub const TABLE: [f64; 5] = [0.1, 1.5, f64::MAX, f64::from_bits(3), -1e-200];

        extern "OpenCL" {
            pub fn copy(out: &mut [f64]);
        }
    }
    if !device().info().has_fp64() {
        return announce("skipped for lack of fp64: constants under -cl-single-precision-constant");
    }
    let source = "kernel void copy(global double* out) { for (int i = 0; i < 5; i++) out[i] = TABLE[i]; out[5] = G; out[6] = E; }";
    let builder =
        builder().header(&Header::new("d.h").with_module(doubles::MODULE)).source("k.cl", source);
    let program = builder
        .define("E", std::f64::consts::E)
        .options("-cl-single-precision-constant")
        .build()
        .unwrap();
    let mut out = Buffer::zeroed(&device(), 7).unwrap();
    // SAFETY: the kernel writes seven elements.
    unsafe { program.launch(1, doubles::copy(&mut out)) }.unwrap();
    assert_eq!(
        out.to_vec().unwrap(),
        [&doubles::TABLE[..], &[doubles::G, std::f64::consts::E]].concat()
    );
}
