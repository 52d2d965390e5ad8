//! Code that was compiled elsewhere is checked against the header. No GPU is needed.

use skc_codegen::{Header, Sources};
use skc_cuda::{Error, check_image};
use skc_tests::assert_mentions;

/// Versions of one module. Each is in a Rust module of its own, but has the same names in C.
macro_rules! versions {
    ($($name:ident: $limit:literal, $field:ty, $count:ty;)*) => {$(
        #[skc_types::module]
        #[allow(dead_code)]
        pub mod $name {
            pub const LIMIT: f32 = $limit;

            #[derive(Clone, Copy, skc_types::Shared)]
            #[repr(C)]
            pub struct Atom {
                pub charge: $field,
            }

            extern "CUDA" {
                pub fn clamp_all(atoms: &mut [Atom], count: $count);
            }
        }
    )*};
}

versions! {
    original: 1.5, f32, u32;
    copy: 1.5, f32, u32;
    other_constant: 2.5, f32, u32;
    other_field: 1.5, i32, u32;
    other_parameter: 1.5, f32, i32;
}

pub const DEFINITION: &str = "
    __global__ void clamp_all(Atom* atoms, unsigned count) {
        for (unsigned i = 0; i < count; i++) atoms[i].charge = min(atoms[i].charge, LIMIT);
    }";

pub fn header(module: skc_types::Module) -> Header {
    Header::new("atoms.h").with_module(module)
}

/// PTX and a cubin, from a text in which skc sees no header of its own, and so checks nothing.
fn images(source: &str) -> [Vec<u8>; 2] {
    let text = header(original::MODULE).render().unwrap();
    let (plain_c, _) = text.split_once("/* skc record").unwrap();
    let sources = Sources::new().include("atoms.h", plain_c).source("k.cu", source);
    ["compute_80", "sm_80"].map(|it| skc_cuda::compile(&sources, it).unwrap().image().into())
}

#[track_caller]
fn assert_refused(image: &[u8], header: &Header, words: &[&str]) {
    let error = check_image(image, header).unwrap_err();
    assert!(matches!(error, Error::Image(_)));
    assert_mentions(error, words);
}

#[test]
fn only_the_same_definitions_fit() {
    for image in images(&format!("#include \"atoms.h\"\n{DEFINITION}")) {
        check_image(&image, &header(original::MODULE)).unwrap();
        check_image(&image, &Header::new("other.h").with_module(copy::MODULE)).unwrap();
        for module in [other_constant::MODULE, other_field::MODULE, other_parameter::MODULE] {
            assert_refused(
                &image,
                &header(module),
                &["built against other", "::other_", "atoms.h"],
            );
        }
        let wider = header(original::MODULE).with_module(crate::kernels::MODULE);
        assert_refused(&image, &wider, &["`cuda::kernels`"]);
        assert_refused(&image, &Header::new("empty.h"), &["declares no kernel for CUDA"]);
    }
}

#[test]
fn code_that_never_saw_the_header_is_refused() {
    for image in images("extern \"C\" __global__ void clamp_all(float* atoms) {}") {
        assert_refused(&image, &header(original::MODULE), &["add `#include \"atoms.h\"`"]);
    }
}

#[test]
fn a_definition_that_became_an_overload_is_refused() {
    let drifted = DEFINITION.replace("unsigned count", "unsigned short count");
    for image in images(&format!("#include \"atoms.h\"\n{drifted}")) {
        let words = ["`clamp_all` is defined with other parameters", "skc_uint count);"];
        assert_refused(&image, &header(original::MODULE), &words);
    }
}

#[test]
fn other_files_and_damaged_cubins_are_errors() {
    let header = header(original::MODULE);
    assert_refused(b"", &header, &["neither PTX nor a cubin"]);
    assert_refused(DEFINITION.as_bytes(), &header, &["neither PTX nor a cubin"]);
    assert_refused(b"\x50\xed\x55\xba\x01\0", &header, &["fatbin", "`-cubin`"]);

    let [_, cubin] = images(&format!("#include \"atoms.h\"\n{DEFINITION}"));
    for len in [6, 63, 64, cubin.len() / 2, cubin.len() - 1] {
        assert_refused(&cubin[..len], &header, &["not a whole cubin"]);
    }
    // Whatever an offset or a length says, it gives an error and no panic.
    let (mut random, mut refusals) = (fastrand::Rng::with_seed(1), 0);
    for _ in 0..200 {
        let mut damaged = cubin.clone();
        (0..100).for_each(|_| damaged[random.usize(6..cubin.len())] = random.u8(..));
        refusals += usize::from(check_image(&damaged, &header).is_err());
    }
    assert!(refusals > 50, "{refusals}");
}
