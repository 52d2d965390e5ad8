//! Launches and transfers on several streams and threads keep cudarc's order.

use std::thread;

use skc_cuda::{Error, Transfers};

use crate::kernels::{self, STEP};
use crate::{on_gpu, one_block};

/// Long enough that a command on another stream would overtake the kernel, if it could.
const DELAY: i64 = 50_000_000;

#[test]
#[ignore = "needs a GPU"]
fn a_slice_is_used_in_the_order_of_the_calls() -> Result<(), Error> {
    let (program, default) = on_gpu();
    let (slow, fast) = (default.context().new_stream()?, default.context().new_stream()?);
    let (mut from, mut to) = (fast.upload(&[7])?, fast.zeroed(1)?);
    // The first launch of a kernel loads it, which waits for every stream.
    for round in 0..2 {
        // SAFETY: each kernel touches one element of each slice.
        unsafe {
            // A write waits for a read, and a read for a write.
            program.launch(&slow, one_block(1), kernels::delayed_copy(&mut to, &from, DELAY))?;
            program.launch(&fast, one_block(1), kernels::add(&mut from, None, 1))?;
            assert_eq!(fast.download(&to)?, [7 + round * STEP]);
        }
    }
    // SAFETY: as above.
    unsafe {
        // The same holds for an upload, and for cudarc's own commands.
        program.launch(&slow, one_block(1), kernels::delayed_copy(&mut to, &from, DELAY))?;
        fast.upload_into(&[100], &mut from)?;
        assert_eq!(fast.clone_dtoh(&to)?, [7 + 2 * STEP]);
        program.launch(&slow, one_block(1), kernels::delayed_copy(&mut to, &from, DELAY))?;
        program.launch(&fast, one_block(1), kernels::add(&mut to, None, 1))?;
    }
    assert_eq!(fast.download(&to)?, [100 + STEP]);
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn pinned_memory_may_change_as_soon_as_its_upload_returns() -> Result<(), Error> {
    let (program, stream) = on_gpu();
    // SAFETY: the element is written before it is read.
    let mut pinned = unsafe { stream.context().alloc_pinned::<u32>(1) }?;
    let host = pinned.as_mut_slice()?;
    let (mut to, mut from) = (stream.zeroed(1)?, stream.zeroed(1)?);
    // SAFETY: it touches one element of each slice.
    unsafe { program.launch(&stream, one_block(1), kernels::delayed_copy(&mut to, &from, DELAY)) }?;
    host[0] = 1;
    stream.upload_into(host, &mut from)?;
    host[0] = 2;
    assert_eq!(stream.download(&from)?, [1]);
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn threads_share_a_program() {
    let (program, default) = on_gpu();
    let count = |launches: u32| -> Result<Vec<u32>, Error> {
        let stream = default.context().new_stream()?;
        let mut total = stream.zeroed(1)?;
        for _ in 0..launches {
            // SAFETY: it touches the one element.
            unsafe { program.launch(&stream, one_block(1), kernels::add(&mut total, None, 1)) }?;
        }
        stream.download(&total)
    };
    thread::scope(|scope| {
        for launches in [100, 200, 300, 400] {
            scope.spawn(move || assert_eq!(count(launches).unwrap(), [launches * STEP]));
        }
    });
}

#[test]
#[ignore = "needs a GPU"]
fn a_large_transfer_waits_for_the_kernel_before_it() -> Result<(), Error> {
    let (program, default) = on_gpu();
    let context = default.context();
    let (len, last) = (8 << 20, (8 << 20) - 1);
    for stream in [context.per_thread_stream(), context.new_stream()?, default.clone()] {
        let (from, mut to) = (stream.upload(&[7])?, stream.zeroed::<u32>(len)?);
        for is_overwritten in [false, true] {
            let mut end = to.slice_mut(last..);
            // SAFETY: it touches one element of each slice.
            unsafe {
                program.launch(&stream, one_block(1), kernels::delayed_copy(&mut end, &from, DELAY))
            }?;
            if is_overwritten {
                stream.upload_into(&vec![1; len], &mut to)?;
            }
            assert_eq!(stream.download(&to)?[last], if is_overwritten { 1 } else { 7 });
        }
    }
    Ok(())
}
