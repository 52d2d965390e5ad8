//! Parts of buffers, other views of them, and one buffer in two places of a call.

#![allow(clippy::undocumented_unsafe_blocks)]

use skc_codegen::Header;
use skc_kernels::opencl3::memory::CL_MEM_READ_WRITE;
use skc_kernels::{Buffer, ErrorKind, Program};
use skc_tests::{assert_mentions, device};
use skc_types::prelude::*;

use crate::builder;

#[skc_types::module]
mod m {
    extern "OpenCL" {
        pub fn add(out: &mut [u32], bias: Option<&[u32]>);
        pub fn first(out: &mut [u32], table: skc_types::Constant<u32>);
    }
}

fn program() -> Program {
    let source = "
        kernel void add(global uint* out, global const uint* bias) { out[get_global_id(0)] += bias ? bias[get_global_id(0)] : 1; }
        kernel void first(global uint* out, constant uint* table) { *out = *table; }";
    builder()
        .header(&Header::new("m.h").with_module(m::MODULE))
        .source("k.cl", source)
        .build()
        .unwrap()
}

fn ramp(len: u32) -> Buffer<u32> {
    Buffer::from_slice(&device(), &Vec::from_iter(0..len)).unwrap()
}

#[test]
fn a_kernel_sees_only_its_slices() {
    let (program, ramp, mut out) =
        (program(), ramp(5120), Buffer::zeroed(&device(), 4096).unwrap());
    for _ in 0..2 {
        unsafe {
            program.launch(
                1024,
                m::add(&mut out.slice_mut(1024..2048).unwrap(), Some(&ramp.slice(4096..).unwrap())),
            )
        }
        .unwrap();
    }
    let expected =
        (0..4096).map(|index| if (1024..2048).contains(&index) { 2 * (index + 3072) } else { 0 });
    assert_eq!(out.to_vec().unwrap(), Vec::from_iter(expected));

    // A slice of a buffer that constant memory could not hold.
    let vast = self::ramp(1 << 20);
    let part = vast.slice(1 << 19..).unwrap();
    unsafe { program.launch(1, m::first(&mut out, &part.slice(1024..1030).unwrap())) }.unwrap();
    assert_eq!(out.read(..1).unwrap(), [(1 << 19) + 1024]);
}

#[test]
fn the_halves_of_a_split_go_to_one_call() {
    let mut values = ramp(2048);
    let (front, mut back) = values.split_at_mut(1024).unwrap();
    unsafe { program().launch(1024, m::add(&mut back, Some(&front))) }.unwrap();
    assert_eq!(values.read(1023..1026).unwrap(), [1023, 1024, 1026]);
    assert_eq!(values.split_at_mut(2049).unwrap_err().kind(), ErrorKind::OutOfRange);
}

#[test]
fn a_start_that_the_device_cannot_take_names_the_step() {
    let (mut values, step) = (ramp(4096), device().info().slice_alignment());
    assert_eq!(values.slice_step() * 4, step);
    assert_eq!(Buffer::<[u8; 12]>::zeroed(&device(), 1).unwrap().slice_step() * 4, step);
    let mut odd = values.slice_mut(3..).unwrap();
    let error = unsafe { program().launch(1, m::add(&mut odd, None)) }.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Misaligned);
    assert_mentions(error, &["`out`", "byte 12", &format!("multiples of {step}"), "slice_step"]);
    // The host can use any slice.
    odd.fill(..2, 0).unwrap();
    assert_eq!(values.read(2..6).unwrap(), [2, 0, 0, 5]);
}

#[test]
fn a_users_sub_buffer_can_be_sliced_again() {
    let whole = ramp(4096);
    let part = unsafe { whole.raw().create_sub_buffer(CL_MEM_READ_WRITE, 1024, 2048) }.unwrap();
    let mut part = unsafe { Buffer::from_raw(&device(), part) }.unwrap();
    unsafe { program().launch(1, m::add(&mut part.slice_mut(1024..).unwrap(), None)) }.unwrap();
    assert_eq!(part.read(1023..1026).unwrap(), [2047, 2049, 2049]);
}

#[test]
fn one_buffer_can_be_input_and_output() {
    let mut values = ramp(3);
    let (mut out, input) = values.in_place();
    unsafe { program().launch(3, m::add(&mut out, Some(&input))) }.unwrap();
    assert_eq!(values.to_vec().unwrap(), [0, 2, 4]);
}

#[test]
fn a_cast_sees_the_same_bytes() {
    let mut vectors = Buffer::from_slice(&device(), &[skc_uint4::new(1, 2, 3, 4); 2]).unwrap();
    unsafe { program().launch(5, m::add(&mut vectors.cast_mut().unwrap(), None)) }.unwrap();
    assert_eq!(vectors.to_vec().unwrap(), [skc_uint4::new(2, 3, 4, 5), skc_uint4::new(2, 2, 3, 4)]);

    let words = ramp(5);
    assert_eq!(words.cast::<u64>().unwrap_err().kind(), ErrorKind::WrongType);
    assert_eq!(words.slice(1..).unwrap().cast::<u64>().unwrap_err().kind(), ErrorKind::Misaligned);
    assert_eq!(
        words.slice(1..).unwrap().cast::<[u32; 2]>().unwrap().to_vec().unwrap(),
        [[1, 2], [3, 4]]
    );
}

#[test]
fn a_map_sees_earlier_kernels_and_copies_nothing_where_memory_is_shared() {
    let (program, mut values) = (program(), ramp(1000));
    unsafe { program.launch(1000, m::add(&mut values, None)) }.unwrap();
    let address = values.map_mut(|all| (all[0] = 70, all.as_ptr()).1).unwrap();
    unsafe { program.launch(1000, m::add(&mut values, None)) }.unwrap();
    // A copy could reuse the last one's address, unless something else has taken that.
    let _in_the_way = vec![1u32; 1000];
    let (again, ends) = values.map(|all| (all.as_ptr(), [all[0], all[999]])).unwrap();
    assert_eq!(ends, [71, 1001]);
    let (part, first) = values.slice(7..).unwrap().map(|all| (all.as_ptr(), all[0])).unwrap();
    assert_eq!(first, 9);
    if device().info().shares_host_memory() {
        assert_eq!((again, part), (address, address.wrapping_add(7)));
    }
}
