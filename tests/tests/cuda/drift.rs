//! A definition that is not what Rust declares does not build. No GPU is needed.

use skc_codegen::{Header, Sources};
use skc_cuda::{Compiled, Error};
use skc_tests::assert_mentions;

use crate::compile;

#[skc_types::module]
mod blur {
    use skc_types::prelude::*;

    #[derive(Clone, Copy, Shared)]
    #[repr(transparent)]
    pub struct Radius(pub u32);

    extern "CUDA" {
        pub fn blur(out: &mut [f32], input: &[f32], width: u32, height: u32, radius: Radius);
    }
}

const RIGHT: &str =
    "float* out, const float* input, unsigned width, unsigned height, Radius radius";
const PROTOTYPE: &str = "Rust declares it as:\nextern \"C\" __global__ void blur(\n    float* out,";

fn build(source: &str) -> Result<Compiled, Error> {
    let header = Header::new("blur.h").with_module(blur::MODULE);
    compile(&Sources::new().header(&header).source("blur.cu", format!("\n{source}")))
}

#[test]
fn other_parameters_do_not_build_with_or_without_extern_c() {
    let edits = [
        ("unsigned width", "int width"),
        ("float* out", "double* out"),
        ("const float*", "float*"),
        (", Radius radius", ""),
        ("radius", "radius, int extra"),
    ];
    for linkage in ["", "extern \"C\" "] {
        build(&format!("{linkage}__global__ void blur({RIGHT}) {{}}")).unwrap();
        for (right, wrong) in edits {
            let parameters = RIGHT.replace(right, wrong);
            let error = build(&format!("{linkage}__global__ void blur({parameters}) {{}}"));
            assert_mentions(error.unwrap_err(), &["blur.cu(2): error", PROTOTYPE]);
        }
    }
}

#[test]
fn drift_is_found_in_a_macro_and_in_a_namespace() {
    for source in [
        "#define MAKE(name) __global__ void name(float* out) {}\nMAKE(blur)".into(),
        format!("namespace inner {{ __global__ void blur({RIGHT}) {{}} }}"),
        "namespace inner { extern \"C\" __global__ void blur(float* out) {} }".into(),
    ] {
        assert_mentions(build(&source).unwrap_err(), &[PROTOTYPE]);
    }
}

#[test]
fn other_functions_may_share_a_kernels_name_or_a_part_of_it() {
    let helper = "template <class T> __device__ void blur(T* out, int height, int width) {}";
    build(&format!("{helper}\n__global__ void blur({RIGHT}) {{ blur(out, 1, 2); }}")).unwrap();
    build("struct blur_t {}; __global__ void blur_twice(blur_t) {}").unwrap();
}

#[test]
fn parameters_that_are_swapped_by_name_or_by_newtype_do_not_build() {
    let define =
        |rest: &str| format!("__global__ void blur(float* a, const float* b, {rest}) {{}}");
    let by_name = define("unsigned height, unsigned width, Radius r");
    assert_mentions(
        build(&by_name).unwrap_err(),
        &["blur.cu(2): error", "`height` as parameter 3", "(out, input, width, height, radius)"],
    );
    let by_type = define("const Radius r, unsigned w, unsigned h");
    assert_mentions(build(&by_type).unwrap_err(), &["`Radius` as parameter 3"]);

    let renamed = define("unsigned w, unsigned, unsigned r");
    build(&format!("#if 0\n{by_name}\n#else\n{renamed}\n#endif\n")).unwrap();
}
