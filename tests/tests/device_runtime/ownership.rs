//! Working beside opencl3, and giving back every object.

use std::ptr;
use std::time::{Duration, Instant};

use skc_kernels::opencl3::command_queue::{CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, CommandQueue};
use skc_kernels::opencl3::context::Context;
use skc_kernels::opencl3::memory::{self as raw, CL_MEM_READ_WRITE};
use skc_kernels::{Buffer, Device, Pinned, Program, verify};
use skc_tests::forms::BlendMode;
use skc_tests::shapes::Ray;
use skc_tests::{assert_mentions, device};

use crate::{kernels, program};

fn own_context() -> Context {
    Context::from_device(&device().info().raw()).unwrap()
}

#[test]
fn users_can_bring_their_own_queue_and_buffers() {
    let context = own_context();
    let queue = CommandQueue::create_default(&context, 0).unwrap();
    let device = Device::from_raw(&queue).unwrap();
    let mut values = [1u32, 2];
    // SAFETY: the transfers block, and the kernel has a work-item for each element.
    unsafe {
        let mut own = raw::Buffer::create(&context, CL_MEM_READ_WRITE, 2, ptr::null_mut()).unwrap();
        queue.enqueue_write_buffer(&mut own, 1, 0, &values, &[]).unwrap();
        let mut buffer = Buffer::from_raw(&device, own).unwrap();
        program(&device).launch(2, kernels::add(&mut buffer, 5)).unwrap();
        queue.enqueue_read_buffer(buffer.raw(), 1, 0, &mut values, &[]).unwrap();
    }
    assert_eq!(values, [6, 7]);

    if let Ok(unordered) =
        CommandQueue::create_default(&context, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE)
    {
        assert_mentions(Device::from_raw(&unordered).unwrap_err(), &["out of order"]);
    }
}

/// On PoCL every buffer, program and kernel holds a reference to its context, and every event one to
/// its queue. Elsewhere this checks skc's own references to those two.
#[test]
fn nothing_leaks_on_success_or_on_error() {
    let context = own_context();
    let queue = CommandQueue::create_default(&context, 0).unwrap();
    let counts = || (context.reference_count().unwrap(), queue.reference_count().unwrap());
    let before = counts();
    {
        let device = Device::from_raw(&queue).unwrap();
        assert_ne!(counts(), before);
        let mut values =
            Buffer::from_slice(&device, &Pinned::filled(&device, 1, 3).unwrap()).unwrap();
        // SAFETY: the kernel has a work-item for each element.
        unsafe { program(&device).launch(3, kernels::add(&mut values, 1)) }.unwrap();
        verify(&device, &skc_codegen::Header::new("ray.h").with::<Ray>()).unwrap();

        Program::builder(&device)
            .include("a.h", "")
            .source("k.cl", "nonsense")
            .build()
            .unwrap_err();
        Buffer::<BlendMode>::zeroed(&device, 3).unwrap().to_vec().unwrap_err();
        Buffer::zeroed(&device, 5).unwrap().fill(.., [1u8; 3]).unwrap();
    }
    // A driver's own threads let go of finished commands a little later.
    let deadline = Instant::now() + Duration::from_secs(10);
    while counts() != before && Instant::now() < deadline {
        std::thread::yield_now();
    }
    assert_eq!(counts(), before);
}
