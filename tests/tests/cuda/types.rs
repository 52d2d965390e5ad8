//! A header's types, constants and functions in device code.

use std::fs;
use std::process::Command;
use std::sync::Arc;

use cudarc::driver::CudaContext;
use skc_codegen::{Header, Sources};
use skc_cuda::{Error, Program, Transfers, address_of};
use skc_tests::cuda::Compiler;
use skc_tests::graph::GRAPHS;
use skc_tests::meshes::{self, EXERCISE, Mesh, NO_MESH, Squeezed, Vertex};
use skc_tests::{folder_with, shapes};
use skc_types::prelude::*;

use crate::one_block;

/// Runs the kernel that checks its own results, and checks what it wrote through an address.
fn exercise(build: impl FnOnce(&Arc<CudaContext>) -> Result<Program, Error>) -> Result<(), Error> {
    let stream = skc_cuda::context(0)?.default_stream();
    let program = build(stream.context())?;
    let vertex = |x: f32, colour| Vertex {
        position: skc_packed_float3::new(x, x + 1.0, x + 2.0),
        normal: glam::vec3(-x, 0.5, 0.25),
        colour: skc_packed_uchar3::splat(colour),
    };
    let given = [vertex(1.0, 8), vertex(4.0, 9)];
    let vertices = stream.upload(&given)?;
    let (own, ours) = (skc_float4::new(1.0, 2.0, 3.0, 4.0), skc_float3::new(5.0, 6.0, 7.0));
    let mut squeezed = stream.upload(&[Squeezed { tag: 0, own: [own], ours: [ours] }])?;
    let mut line = stream.upload(&[-1])?;

    let mesh = Mesh { vertices: address_of(&vertices), ..NO_MESH };
    // SAFETY: the kernel touches two vertices, and one element of each other slice.
    unsafe {
        program.launch(&stream, one_block(1), meshes::exercise(&mut line, mesh, &mut squeezed, 1))
    }?;
    assert_eq!(stream.download(&line)?, [0], "this line of meshes.cu failed");
    let swapped =
        Vertex { position: given[1].normal.into(), normal: given[1].position.into(), ..given[0] };
    assert_eq!(stream.download(&vertices)?, [swapped, given[1]]);
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn they_work_under_nvrtc() -> Result<(), Error> {
    let sources = Sources::new().header(&meshes::header()).source("meshes.cu", EXERCISE);
    exercise(|context| Program::build(context, &sources))
}

#[test]
#[ignore = "needs a GPU"]
fn they_work_under_nvcc_and_meet_its_halves() -> Result<(), Error> {
    let header = meshes::header();
    let folder = folder_with(&[("k.cu", EXERCISE), ("header.h", &header.render()?)]);
    let arguments = ["k.cu", "-DWITH_FP16", "-cubin", "-arch=native", "-Werror=all-warnings"];
    assert!(Command::new("nvcc").args(arguments).current_dir(&folder).status().unwrap().success());
    exercise(|context| {
        Program::load(context, fs::read(folder.path().join("k.cubin")).unwrap(), &header)
    })
}

#[test]
#[ignore = "needs nvcc"]
fn nvcc_and_its_host_compiler_build_every_header() {
    let shapes = Header::new("shapes.h").with_module(shapes::MODULE);
    for header in [shapes, meshes::header()].into_iter().chain(GRAPHS.iter().map(|it| it.header()))
    {
        let files = [("header.h", &*header.render().unwrap())];
        let outcome = Compiler::Nvcc.compile(&files, "#include \"header.h\"\n");
        outcome.unwrap_or_else(|log| panic!("{log}"));
    }
}
