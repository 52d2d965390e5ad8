//! Events, times, and work on several queues.

#![allow(clippy::undocumented_unsafe_blocks)]

use std::time::{Duration, Instant};
use std::{mem, thread};

use skc_codegen::Header;
use skc_kernels::opencl3::event::{CL_COMPLETE, Event as RawEvent};
use skc_kernels::{Buffer, Device, ErrorKind, Pinned, Program};
use skc_tests::{assert_mentions, device};

#[skc_types::module]
mod m {
    extern "OpenCL" {
        /// Adds 1 to each value, after a while.
        pub fn slow(values: &mut [u32], rounds: u32);
        pub fn twice(values: &mut [u32]);
    }
}

const ROUNDS: u32 = 20_000;

fn program(device: &Device) -> Program {
    let source = "
        kernel void slow(global uint* values, uint rounds) {
            volatile uint count = 0;
            while (count < rounds) count++;
            values[get_global_id(0)] += count / rounds;
        }
        kernel void twice(global uint* values) { values[get_global_id(0)] *= 2; }";
    Program::builder(device)
        .header(&Header::new("m.h").with_module(m::MODULE))
        .source("k.cl", source)
        .build()
        .unwrap()
}

#[test]
fn commands_on_one_buffer_keep_their_order_across_queues() {
    let device = device();
    let (program, other) = (program(&device), device.new_queue().unwrap());
    let mut values = Buffer::zeroed(&device, 4).unwrap();
    for _ in 0..5 {
        unsafe {
            program.launch(4, m::slow(&mut values, ROUNDS)).unwrap();
            program.start(&other, 4, m::twice(&mut values)).unwrap();
            program.start(&other, 4, m::slow(&mut values, ROUNDS)).unwrap();
            program.launch(4, m::twice(&mut values)).unwrap();
        }
    }
    let expected = (0..5).fold(0, |value, _| ((value + 1) * 2 + 1) * 2);
    assert_eq!(values.on(&other).unwrap().to_vec().unwrap(), [expected; 4]);
}

#[test]
fn a_queue_of_another_device_is_refused() {
    let (device, stranger) = (device(), Device::open(device().info()).unwrap());
    let mut values = Buffer::zeroed(&device, 1).unwrap();
    let error = unsafe { program(&device).start(&stranger, 1, m::twice(&mut values)) }.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::WrongDevice);
    assert_eq!(values.on(&stranger).unwrap_err().kind(), ErrorKind::WrongDevice);
}

#[test]
fn a_transfer_keeps_its_memory_whatever_becomes_of_it() {
    let device = device();
    let (program, mut values) = (program(&device), Buffer::zeroed(&device, 4).unwrap());
    let pinned = |value, len| Pinned::filled(&device, value, len).unwrap();
    mem::forget(values.start_write(pinned(5, 4)).unwrap());
    unsafe { program.launch(4, m::slow(&mut values, ROUNDS)) }.unwrap();
    drop(values.start_read(pinned(0, 4)).unwrap());
    let download = values.start_read(pinned(9, 5)).unwrap();
    values.fill(.., 0).unwrap();
    drop(values);
    assert_eq!(*download.wait().unwrap(), [6, 6, 6, 6, 9]);

    let rejected = Buffer::zeroed(&device, 4).unwrap().start_write(pinned(3, 2)).unwrap_err();
    assert_eq!((rejected.error.kind(), &*rejected.host), (ErrorKind::OutOfRange, &[3, 3][..]));
}

#[test]
fn queued_work_is_done_without_a_further_call() {
    let device = device().new_queue().unwrap();
    let (program, mut values) = (program(&device), Buffer::zeroed(&device, 1).unwrap());
    let event = unsafe { program.start(&device, 1, m::twice(&mut values)) }.unwrap();
    // Oclgrind has no thread of its own, and works only while the host waits.
    if device.info().platform_name() == "Oclgrind" {
        return assert!(event.is_done().unwrap());
    }
    let (raw, deadline) = (
        mem::ManuallyDrop::new(RawEvent::new(event.raw())),
        Instant::now() + Duration::from_secs(60),
    );
    while raw.command_execution_status().unwrap().0 != CL_COMPLETE {
        assert!(Instant::now() < deadline, "the kernel never started");
        thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn finish_returns_only_once_the_work_is_done() {
    let device = device().new_queue().unwrap();
    let (program, mut values) = (program(&device), Buffer::zeroed(&device, 4).unwrap());
    let event = unsafe { program.start(&device, 4, m::slow(&mut values, ROUNDS)) }.unwrap();
    device.finish().unwrap();
    assert!(event.is_done().unwrap());
}

#[test]
fn a_timed_device_counts_each_kernels_launches() {
    let timed = device().timed().unwrap();
    let (program, mut values) = (program(&timed), Buffer::zeroed(&timed, 4).unwrap());
    for _ in 0..200 {
        unsafe { program.launch(4, m::twice(&mut values)) }.unwrap();
    }
    let slow =
        unsafe { program.start(&timed.new_queue().unwrap(), 4, m::slow(&mut values, ROUNDS)) }
            .unwrap();
    let nothing = unsafe { program.start(&timed, 0, m::twice(&mut values)) }.unwrap();
    nothing.wait().unwrap();

    let times = program.times().unwrap();
    let time_of = |name| times.kernels().iter().find(|time| time.kernel == name).unwrap();
    assert_eq!((time_of("twice").launches, time_of("slow").launches), (200, 1));
    assert!(slow.is_done().unwrap() && time_of("slow").total == slow.duration().unwrap());
    assert!(
        !slow.duration().unwrap().is_zero() || timed.info().platform_name() == "rusticl",
        "{times}"
    );
    assert_mentions(times, &["launches", "twice", " 200 "]);
}

#[test]
fn times_from_a_device_that_keeps_none_say_what_to_do() {
    let device = device();
    let (program, mut values) = (program(&device), Buffer::zeroed(&device, 1).unwrap());
    let event = unsafe { program.start(&device, 1, m::twice(&mut values)) }.unwrap();
    assert_mentions(event.duration().unwrap_err(), &["Device::timed"]);
    assert_mentions(program.times().unwrap_err(), &["Device::timed"]);
}
