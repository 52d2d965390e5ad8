//! Packed 3-vectors in OpenCL C, which has no such type of its own.

use skc_codegen::Header;
use skc_kernels::{Buffer, Program};
use skc_tests::device;
use skc_types::prelude::*;

#[skc_types::module]
mod shared {
    extern "OpenCL" {
        pub fn turn(points: &mut [glam::Vec3], axis: skc_types::skc_packed_float3);
    }
}

#[test]
fn a_kernel_unpacks_them_and_packs_them_without_touching_their_neighbours() {
    let source = "#include \"turn.h\"
        kernel void turn(global skc_packed_float3* points, skc_packed_float3 axis) {
            points[1] = skc_pack_float3(cross(skc_unpack_float3(axis), skc_unpack_float3(points[1])));
        }";
    let header = Header::new("turn.h").with_module(shared::MODULE);
    let program =
        Program::builder(&device()).header(&header).source("turn.cl", source).build().unwrap();

    let [before, point, after] = [1.0, 4.0, 7.0].map(|x| glam::vec3(x, x + 1.0, x + 2.0));
    let axis = skc_packed_float3::new(2.0, -1.0, 3.0);
    let mut points = Buffer::from_slice(&device(), &[before, point, after]).unwrap();
    // SAFETY: the one work-item touches the second element.
    unsafe { program.launch(1, shared::turn(&mut points, axis)) }.unwrap();
    assert_eq!(points.to_vec().unwrap(), [before, glam::Vec3::from(axis).cross(point), after]);
}
