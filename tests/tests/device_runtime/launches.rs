//! Every launch here stays inside its buffers, which is all that `launch` asks.

#![allow(clippy::undocumented_unsafe_blocks)]

use std::thread;

use skc_codegen::Header;
use skc_kernels::opencl3::memory as raw;
use skc_kernels::{Buffer, Device, Image, NdRange, Program, Sampler};
use skc_tests::shapes::Key;
use skc_tests::{assert_mentions, device};
use skc_types::prelude::*;

use crate::kernels::{self, Wide};
use crate::program;

#[test]
fn arguments_arrive_in_every_address_space() {
    let device = device();
    let mut out = Buffer::zeroed(&device, 4).unwrap();
    let input = Buffer::from_slice(&device, &[1.0, 2.0, 3.0, 4.0]).unwrap();
    let weights = Buffer::from_slice(&device, &[1.0, 10.0]).unwrap();
    let call = kernels::spaces(&mut out, &input, &weights, Local::new(2), 0.5);
    unsafe { program(&device).launch(NdRange::from(4).local(2), call) }.unwrap();
    assert_eq!(out.to_vec().unwrap(), [1.0, 5.0, 2.0, 15.0]);
}

#[test]
fn ranges_have_up_to_three_dimensions() {
    let device = device();
    let (program, mut out) = (program(&device), Buffer::zeroed(&device, 24).unwrap());
    unsafe { program.launch([4, 6], kernels::position(&mut out)) }.unwrap();
    assert_eq!(out.read(23..).unwrap(), [skc_uint4::new(3, 5, 0, 2)]);
    let range = NdRange::from([4, 3, 2]).local([2, 1, 2]);
    unsafe { program.launch(range, kernels::position(&mut out)) }.unwrap();
    assert_eq!(out.read(23..).unwrap(), [skc_uint4::new(3, 2, 1, 3)]);
}

#[test]
fn every_lane_of_a_wide_value_arrives() {
    let device = device();
    let w = skc_long16::from_array(std::array::from_fn(|lane| -1 << (4 * lane)));
    let wide = Wide { t: 7, v: skc_ulong4::new(1, 2, 3, u64::MAX), w };
    let (mut out, mut bytes) =
        (Buffer::zeroed(&device, 1).unwrap(), Buffer::zeroed(&device, 2).unwrap());
    unsafe { program(&device).launch(1, kernels::echo(&mut out, &mut bytes, 11, wide, 13)) }
        .unwrap();
    assert_eq!((out.to_vec().unwrap(), bytes.to_vec().unwrap()), (vec![wide], vec![11, 13]));
}

#[test]
fn a_kernel_takes_48_arguments() {
    macro_rules! weigh {
        ($($name:ident)*) => {{
            #[skc_types::module]
            mod many {
                extern "OpenCL" {
                    pub fn weigh(out: &mut [u32], $($name: u32),*);
                }
            }
            let source = concat!("kernel void weigh(global uint* out", $(", uint ", stringify!($name),)* ") {", $("*out++ = ", stringify!($name), ";",)* "}");
            let header = Header::new("many.h").with_module(many::MODULE);
            let program = Program::builder(&device()).header(&header).source("many.cl", source).build().unwrap();
            let (mut out, mut count) = (Buffer::zeroed(&device(), 47).unwrap(), 100..);
            $(let $name = count.next().unwrap();)*
            unsafe { program.launch(1, many::weigh(&mut out, $($name),*)) }.unwrap();
            out.to_vec().unwrap()
        }};
    }
    let out = weigh!(
        a b c d e f g h i j k l m n o p q r s t u v w x y z aa bb cc dd ee ff gg hh ii jj kk ll mm nn oo pp qq rr ss tt uu
    );
    assert_eq!(out, Vec::from_iter(100..147));
}

#[test]
fn the_devices_bit_fields_are_the_hosts() {
    let device = device();
    let mut keys =
        Buffer::from_slice(&device, &[Key::from_fields(9, 63, -31, 77).unwrap()]).unwrap();
    unsafe { program(&device).launch(1, kernels::bump(&mut keys)) }.unwrap();
    assert_eq!(keys.to_vec().unwrap(), [Key::from_fields(9, 64, -32, 77).unwrap()]);
}

#[test]
fn images_and_samplers_come_from_opencl3() {
    let device = device();
    let context = device.raw_context();
    let mut pixels: [u8; 8] = [0, 51, 102, 255, 1, 2, 3, 4];
    let mut image = |image_type| {
        let format = raw::cl_image_format {
            image_channel_order: raw::CL_RGBA,
            image_channel_data_type: raw::CL_UNORM_INT8,
        };
        let shape = raw::cl_image_desc {
            image_type,
            image_width: 2,
            image_height: 1,
            ..unsafe { std::mem::zeroed() }
        };
        let image = unsafe {
            raw::Image::create(
                context,
                raw::CL_MEM_COPY_HOST_PTR,
                &format,
                &shape,
                pixels.as_mut_ptr().cast(),
            )
        };
        Image::from_raw(&device, image.unwrap()).unwrap()
    };
    let (from, mut to) = (image(raw::CL_MEM_OBJECT_IMAGE2D), image(raw::CL_MEM_OBJECT_IMAGE2D));
    let line = image(raw::CL_MEM_OBJECT_IMAGE1D);
    let sampler = raw::Sampler::create(context, 0, raw::CL_ADDRESS_NONE, raw::CL_FILTER_NEAREST);
    let (program, sampler) =
        (program(&device), Sampler::from_raw(&device, sampler.unwrap()).unwrap());

    let wrong_kind =
        unsafe { program.launch([2, 1], kernels::copy_image(&mut to, &line, &sampler)) };
    assert_mentions(wrong_kind.unwrap_err(), &["`from` must be an `image2d_t`"]);
    unsafe {
        program.launch([2, 1], kernels::copy_image(&mut to, &from, &sampler)).unwrap();
        let (origin, region, target) =
            ([0; 3].as_slice(), [2, 1, 1].as_slice(), pixels.as_mut_ptr().cast());
        device
            .raw_queue()
            .enqueue_read_image(to.raw(), 1, origin.as_ptr(), region.as_ptr(), 0, 0, target, &[])
            .unwrap();
    }
    assert_eq!(pixels, [255, 102, 51, 0, 4, 3, 2, 1]);
}

#[test]
fn an_empty_range_does_nothing() {
    let device = device();
    let (program, mut empty) = (program(&device), Buffer::zeroed(&device, 0).unwrap());
    unsafe { program.launch(empty.len(), kernels::add(&mut empty, 1)) }.unwrap();
    let mut one = Buffer::zeroed(&device, 1).unwrap();
    unsafe { program.launch([1, 0], kernels::add(&mut one, 1)) }.unwrap();
    assert_eq!(one.to_vec().unwrap(), [0]);
}

#[test]
fn buffers_and_programs_may_be_dropped_while_in_use() {
    let device = device();
    let mut out = Buffer::zeroed(&device, 256).unwrap();
    for round in 1..=4 {
        let mut scratch = Buffer::from_slice(&device, &[round; 256]).unwrap();
        unsafe { program(&device).launch(256, kernels::add(&mut scratch, 10)) }.unwrap();
        out.copy_from(0, &scratch, ..).unwrap();
    }
    assert_eq!(out.to_vec().unwrap(), [14; 256]);
}

#[test]
fn threads_may_share_a_kernel() {
    let device = device();
    let program = program(&device);
    thread::scope(|scope| {
        for amount in 1..=4 {
            let (device, program) = (&device, &program);
            scope.spawn(move || {
                let mut values = Buffer::zeroed(device, 8).unwrap();
                (0..200).for_each(|_| {
                    unsafe { program.launch(8, kernels::add(&mut values, amount)) }.unwrap()
                });
                assert_eq!(values.to_vec().unwrap(), [200 * amount; 8]);
            });
        }
    });
}

#[test]
fn what_exceeds_the_devices_limits_is_refused() {
    let device = device();
    let (program, input) = (program(&device), Buffer::zeroed(&device, 4).unwrap());
    let launch = |range: NdRange<1>, weights: &Buffer<f32>, tile| {
        let mut out = Buffer::zeroed(&device, 4).unwrap();
        unsafe {
            program.launch(range, kernels::spaces(&mut out, &input, weights, Local::new(tile), 1.0))
        }
        .unwrap_err()
    };
    let range = NdRange::from(4);
    assert_mentions(
        launch(range, &input, usize::MAX),
        &["launch `spaces`", device.info().name(), "local memory"],
    );
    assert_mentions(launch(range.local(3), &input, 3), &["[3]", "must divide the range [4]"]);
    assert_mentions(launch(range.local(0), &input, 3), &["must divide"]);

    let limit = device.info().raw().max_constant_buffer_size().unwrap() as usize;
    if let Ok(vast) = Buffer::zeroed(&device, limit / 4 + 1) {
        assert_mentions(launch(range, &vast, 4), &["`weights`", "constant memory", "&[T]"]);
    }
}

#[test]
fn arguments_past_the_limit_are_refused_with_both_sizes() {
    #[skc_types::module]
    mod heavy {
        #[derive(Clone, Copy, skc_types::Shared)]
        #[repr(C)]
        pub struct Table(pub [u32; 10_000]);

        extern "OpenCL" {
            pub fn look_up(table: Table);
        }
    }
    let (device, header) = (device(), Header::new("heavy.h").with_module(heavy::MODULE));
    let source = "#include \"heavy.h\"\nkernel void look_up(Table table) {}";
    let program = Program::builder(&device).header(&header).source("heavy.cl", source).build();
    let error = program.and_then(|program| unsafe {
        program.launch(1, heavy::look_up(heavy::Table([0; 10_000])))
    });
    assert_mentions(
        error.unwrap_err(),
        &["40000 bytes", &device.info().max_parameter_size().to_string(), "buffer"],
    );
}

#[test]
fn a_call_that_the_program_was_not_built_for_is_refused() {
    #[skc_types::module]
    mod drifted {
        extern "OpenCL" {
            pub fn add(values: &mut [u32], amount: f32);
            pub fn stranger();
            pub fn bump(renamed: &mut [skc_tests::shapes::Key]);
        }
    }
    let device = device();
    let (program, mut values) = (program(&device), Buffer::zeroed(&device, 1).unwrap());
    unsafe {
        assert_mentions(
            program.launch(1, drifted::add(&mut values, 1.0)).unwrap_err(),
            &["other types"],
        );
        assert_mentions(program.launch(1, drifted::stranger()).unwrap_err(), &["no header"]);
        let mut keys = Buffer::zeroed(&device, 1).unwrap();
        assert_mentions(
            program.launch(1, drifted::bump(&mut keys)).unwrap_err(),
            &["other types or names"],
        );
        assert_mentions(
            program.launch(1, kernels::never_defined(&mut values)).unwrap_err(),
            &["`never_defined`", "sources", "\"position\""],
        );
    }
}

#[test]
fn a_buffer_of_another_device_is_refused() {
    let (device, other) = (device(), Device::open(device().info()).unwrap());
    let mut foreign = Buffer::zeroed(&other, 1).unwrap();
    let error = unsafe { program(&device).launch(1, kernels::add(&mut foreign, 1)) };
    assert_mentions(error.unwrap_err(), &["`values` belongs to another `Device`"]);
    let error = Buffer::zeroed(&device, 1).unwrap().copy_from(0, &foreign, ..);
    assert_mentions(error.unwrap_err(), &["different `Device`s"]);
    assert_mentions(
        unsafe { Buffer::from_raw(&device, foreign.into_raw()) }.unwrap_err(),
        &["another context"],
    );
}

#[test]
#[ignore = "scripts/test runs it on Oclgrind, to see that a bad access is noticed"]
fn overrun() {
    let device = device();
    assert_eq!(device.info().platform_name(), "Oclgrind", "only a simulator survives this");
    let mut one = Buffer::zeroed(&device, 1).unwrap();
    unsafe { program(&device).launch(2, kernels::add(&mut one, 1)) }.unwrap();
    assert_eq!(one.to_vec().unwrap(), [1]);
}
