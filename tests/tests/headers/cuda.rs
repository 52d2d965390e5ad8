//! Headers under NVRTC 12 and 13, and under clang for HIP.

use skc_codegen::Header;
use skc_tests::cuda::{Compiler, assert_builds};
use skc_tests::graph::GRAPHS;
use skc_tests::{assert_mentions, clang, meshes, shapes};
use skc_types::prelude::*;

use crate::header_of;

const INCLUDE: &str = "#include \"header.h\"\n";

/// Compiles a kernel that takes `parameter` and does `body`.
fn kernel(compiler: Compiler, header: &Header, parameter: &str, body: &str) -> Result<(), String> {
    let source = format!("{INCLUDE}__global__ void k({parameter}) {{ {body}; }}\n");
    compiler.compile(&[("header.h", &header.render().unwrap())], &source)
}

#[test]
fn the_hard_shapes_build_beside_another_header() {
    let shapes = Header::new("shapes.h").with_module(shapes::MODULE).render().unwrap();
    let files = [("shapes.h", &*shapes), ("header.h", &meshes::header().render().unwrap())];
    assert_builds(&files, &format!("#include \"shapes.h\"\n{}", meshes::EXERCISE));
}

#[test]
fn random_type_graphs_build_as_hip() {
    for graph in GRAPHS {
        kernel(Compiler::Hip, &graph.header(), "", "").unwrap_or_else(|log| panic!("{log}"));
    }
}

#[test]
fn halves_meet_cudas_own_in_either_order_of_includes() {
    let header = meshes::header().render().unwrap();
    for compiler in Compiler::INSTALLED {
        let own = match compiler {
            Compiler::Hip => "#include <hip/hip_runtime.h>\n#include <hip/hip_fp16.h>",
            _ => "#include <cuda_fp16.h>",
        };
        for first in ["", own] {
            let source = format!("{first}\n#define WITH_FP16\n{}", meshes::EXERCISE);
            let outcome = compiler.compile_with_toolkit(&[("header.h", &header)], &source);
            outcome.unwrap_or_else(|log| panic!("{log}"));
        }
    }
}

#[test]
fn a_half_is_no_number() {
    let header = header_of::<skc_half>();
    let with = |body| kernel(Compiler::Nvrtc13, &header, "skc_half* h, float* f", body);
    with("*f = skc_load_half(*h)").unwrap();
    for mistake in ["*h = 1", "*h = *f", "*f = *h", "*f = (float)*h", "*h = skc_half { 1 }"] {
        assert!(with(mistake).is_err(), "{mistake}");
    }
}

#[test]
fn the_checks_stop_a_compiler_with_another_layout() {
    let header = meshes::header().render().unwrap();
    for compiler in Compiler::INSTALLED {
        let runtime = if compiler == Compiler::Hip { "#include <hip/hip_runtime.h>" } else { "" };
        let source = format!("{runtime}\n#pragma pack(4)\n{INCLUDE}");
        assert_mentions(
            compiler.compile(&[("header.h", &header)], &source).unwrap_err(),
            &["in Rust, Mesh has size 40 and alignment 8", "in Rust, Mesh.vertices is at offset 8"],
        );
    }
}

#[test]
fn nvrtc_refuses_only_the_use_of_a_flexible_array() {
    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    struct List {
        len: u8,
        #[skc(flexible)]
        items: [skc_float4; 0],
    }

    let with = |compiler, body| kernel(compiler, &header_of::<List>(), "List* list", body);
    with(Compiler::Hip, "list->items[1].x = list->len").unwrap();
    for compiler in Compiler::NVRTC {
        with(compiler, "list->len = 1").unwrap();
        for used in ["list->items[1].x = 0", "float4* first = list->items; first->x = 0"] {
            let log = with(compiler, used).unwrap_err();
            assert_mentions(log, &["NVRTC has no flexible arrays", "nvcc"]);
        }
    }
}

#[test]
fn a_name_that_cuda_has_stops_only_cuda() {
    #[derive(Clone, Copy, Shared)]
    #[repr(C)]
    #[skc(name = "dim3")]
    struct Extent {
        class: u32,
    }

    let text = header_of::<Extent>().render().unwrap();
    clang::opencl(&[("header.h", &text)], INCLUDE).unwrap();
    let log = |compiler: Compiler| compiler.compile(&[("header.h", &text)], INCLUDE).unwrap_err();
    assert_mentions(log(Compiler::Nvrtc13), &["`dim3` in Extent is built into CUDA", "#[skc(name"]);
    assert_mentions(log(Compiler::Hip), &["`dim3` in Extent", "`class` in Extent is a keyword"]);
}

#[test]
fn an_old_nvrtc_is_told_that_it_lacks_anonymous_structs() {
    let as_12_6 = "#undef __CUDACC_VER_MINOR__\n#define __CUDACC_VER_MINOR__ 6";
    let with = |header: Header| kernel(Compiler::Nvrtc12, &header.before(as_12_6), "", "");
    with(header_of::<skc_tests::forms::Command>()).unwrap();
    let log = with(header_of::<skc_tests::forms::Wire>()).unwrap_err();
    assert_mentions(log, &["Wire holds an anonymous struct", "NVRTC 12.8"]);
}

#[test]
fn packed_vectors_and_addresses_build_in_opencl_and_on_the_host() {
    let header = Header::new("header.h").with_module(meshes::MODULE);
    clang::assert_builds_everywhere(&header.render().unwrap());
    crate::assert_compiles(
        &header,
        "ASSERT(sizeof(Vertex) == 28);\n\
         ASSERT(__builtin_types_compatible_p(__typeof__(NO_MESH.vertices), constant ulong));",
    );
}

#[test]
fn a_constant_cannot_hold_an_address_that_is_not_null() {
    #[skc_types::module]
    mod fixed {
        use skc_types::DeviceAddress;

        pub const PLACES: [DeviceAddress<f32>; 1] = [DeviceAddress::from_raw(4096)];
    }
    let error = Header::new("fixed.h").with_module(fixed::MODULE).render().unwrap_err();
    assert_mentions(error, &["PLACES", "not null", "DeviceAddress::NULL"]);
}

#[test]
fn addresses_of_different_types_have_different_fingerprints() {
    let [floats, words] = [<DeviceAddress<f32>>::TYPE, <DeviceAddress<u32>>::TYPE];
    assert_ne!(floats.summary.fingerprint, words.summary.fingerprint);
    assert_ne!(words.summary.fingerprint, u64::TYPE.summary.fingerprint);
}

#[test]
fn a_keyword_in_a_kernel_stops_cuda_only_if_it_sees_the_kernel() {
    #[skc_types::module]
    mod opencl {
        extern "OpenCL" {
            pub fn swap(new: u32);
        }
    }
    #[skc_types::module]
    mod both {
        extern "OpenCL + CUDA" {
            pub fn swap(new: u32);
        }
    }
    let [opencl, both] =
        [opencl::MODULE, both::MODULE].map(|it| Header::new("k.h").with_module(it));
    kernel(Compiler::Nvrtc13, &opencl, "", "").unwrap();
    assert_mentions(kernel(Compiler::Nvrtc13, &both, "", "").unwrap_err(), &["`new` in swap"]);
    crate::assert_compiles(&both, "");
}
