//! The kernels that `verify` builds for CUDA, through the compilers that need no GPU.

use skc_codegen::Header;
use skc_cuda::__private::verify_program;
use skc_tests::cuda::{Compiler, assert_builds};
use skc_tests::graph::GRAPHS;
use skc_tests::{built_ins, forms, meshes, shapes};

/// The bytes between by-value arguments are there only to be stepped over.
const QUIET: &str =
    "#ifdef __clang__\n#pragma clang diagnostic ignored \"-Wunused-parameter\"\n#endif\n";

#[test]
fn they_compile_as_cuda_and_as_hip() {
    let all = Header::new("all.h")
        .with_module(shapes::MODULE)
        .with_module(forms::MODULE)
        .with_module(meshes::MODULE);
    for header in [built_ins::header(), all].into_iter().chain(GRAPHS.iter().map(|it| it.header()))
    {
        assert_builds(&[], &(QUIET.to_owned() + &verify_program(&header).unwrap()));
    }
}

#[test]
fn a_constant_may_be_named_like_the_bits_of_a_half() {
    #[skc_types::module]
    #[expect(non_upper_case_globals)]
    mod awkward {
        pub const bits: u32 = 2;
        pub type Colour = skc_types::skc_half4;
    }
    let program = verify_program(&Header::new("awkward.h").with_module(awkward::MODULE)).unwrap();
    Compiler::Nvrtc13.compile(&[], &program).unwrap();
}
