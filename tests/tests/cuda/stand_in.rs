//! Launches and transfers against `driver.c`, which stands in for the driver. No GPU is needed.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ffi::{CStr, c_char};
use std::process::Command;
use std::{cell, env, mem};

use cudarc::driver::{LaunchConfig, PushKernelArg, sys};
use skc_cuda::{Error, Transfers};
use skc_tests::{assert_mentions, child, folder_with};
use skc_types::skc_bool;

use crate::kernels::{self, Cell};
use crate::{launches, on_gpu, one_block, transfers};

thread_local! {
    static ALLOCATIONS: cell::Cell<usize> = const { cell::Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: each method passes its arguments, and its caller's promises, on to the system's allocator.
#[allow(unsafe_op_in_unsafe_fn)]
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        System.alloc(layout)
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        System.dealloc(pointer, layout);
    }
}

/// Runs the current test's body in a process whose driver is the stand-in.
fn with_stand_in(body: fn() -> Result<(), Error>) {
    if child::is_running() {
        return body().unwrap();
    }
    let folder = folder_with(&[("driver.c", include_str!("driver.c"))]);
    let mut compiler = Command::new("cc");
    compiler.args(["-shared", "-fPIC", "driver.c", "-o", "libcuda.so"]).current_dir(folder.path());
    assert!(compiler.status().unwrap().success());
    let others = env::var("LD_LIBRARY_PATH").unwrap_or_default();
    child::run(|it| it.env("LD_LIBRARY_PATH", format!("{}:{others}", folder.path().display())));
}

/// The waits, launches and records since the last call.
fn take_trace() -> String {
    // SAFETY: the stand-in has this function, which returns a C string.
    unsafe {
        let take = sys::culib().get::<unsafe extern "C" fn() -> *const c_char>(b"take_trace");
        CStr::from_ptr(take.unwrap()()).to_string_lossy().into_owned()
    }
}

#[test]
fn a_launch_asks_of_the_driver_what_cudarcs_own_does_and_allocates_nothing() {
    with_stand_in(|| {
        let (program, default) = on_gpu();
        let (function, stream) =
            (program.module().load_function("add")?, default.context().new_stream()?);
        let (mut out, bias) = (default.zeroed::<u32>(4)?, default.zeroed::<u32>(8)?);
        let config =
            LaunchConfig { grid_dim: (1, 2, 3), block_dim: (4, 5, 6), shared_mem_bytes: 7 };
        take_trace();

        // SAFETY: no kernel runs.
        unsafe {
            stream
                .launch_builder(&function)
                .arg(&mut out)
                .arg(&bias.slice(4..))
                .arg(&9u32)
                .launch(config)
        }?;
        let expected = take_trace();
        assert_mentions(&expected, &["waits for", "launches 1 2 3, 4 5 6, 7", "records"]);
        for is_first in [true, false] {
            let before = ALLOCATIONS.get();
            // SAFETY: as above.
            unsafe {
                program.launch(&stream, config, kernels::add(&mut out, Some(&bias.slice(4..)), 9))
            }?;
            assert!(is_first || ALLOCATIONS.get() == before);
            assert_eq!(take_trace(), expected);
        }

        // SAFETY: as above.
        unsafe { program.launch(&stream, config, kernels::add(&mut out, None, 9)) }?;
        assert_mentions(take_trace(), &[" (nil) 9\n"]);
        // SAFETY: as above.
        unsafe {
            program.launch(&stream, LaunchConfig::for_num_elems(0), kernels::add(&mut out, None, 9))
        }?;
        assert!(!take_trace().contains("launches"));
        Ok(())
    });
}

#[test]
fn bools_and_enums_are_valid_in_both_directions() {
    with_stand_in(|| {
        let (program, default) = on_gpu();
        let stream = default.context().new_stream()?;
        let stray: skc_bool = bytemuck::cast(6u8);
        let (mut seen, stored) = (stream.zeroed(2)?, stream.upload(&[stray])?);
        assert_eq!(bytemuck::cast::<_, u8>(stream.download(&stored)?[0]), 1);
        // SAFETY: no kernel runs.
        unsafe {
            program.launch(&stream, one_block(1), kernels::see_bools(&mut seen, &stored, stray))
        }?;
        assert!(take_trace().lines().any(|line| line.contains("launches") && line.ends_with(" 1")));

        let mut cells = stream.zeroed::<Cell>(3)?;
        let (mut values, offset) = (stream.download(&cells)?, mem::offset_of!(Cell, modes));
        let address = skc_cuda::address_of(&cells.slice_mut(2..)).to_raw() as usize + offset;
        // SAFETY: the stand-in's slices are in the host's memory, and the byte is inside this one.
        unsafe { (address as *mut u8).write(9) };
        let words = ["`[2].modes[0]` holds 9, which is not a valid `Mode`"];
        assert_mentions(stream.download(&cells).unwrap_err(), &words);
        assert_mentions(stream.download_into(&cells, &mut values).unwrap_err(), &words);
        assert_eq!(values[2], values[0]);

        // So many are checked on several threads.
        let many = stream.zeroed::<bool>(9 << 20)?;
        // SAFETY: as above.
        unsafe { (skc_cuda::address_of(&many).to_raw() as *mut u8).add(9_000_000).write(2) };
        assert_mentions(stream.download(&many).unwrap_err(), &["`[9000000]` holds 2"]);
        Ok(())
    });
}

#[test]
fn a_slice_of_another_context_is_never_launched() {
    with_stand_in(|| {
        let (program, default) = on_gpu();
        let stream = default.context().new_stream()?;
        // The stand-in makes a new context each time.
        let (mut own, other) =
            (stream.zeroed(1)?, skc_cuda::context(0)?.default_stream().zeroed(1)?);
        // SAFETY: no kernel runs.
        let outcome = unsafe {
            program.launch(&stream, one_block(1), kernels::add(&mut own, Some(&other), 1))
        };
        assert_mentions(outcome.unwrap_err(), &["`bias` belongs to another context"]);
        assert!(!take_trace().contains("launches"));
        Ok(())
    });
}

#[test]
fn the_gpu_tests_that_need_no_kernel_to_run_pass() {
    with_stand_in(|| {
        launches::a_call_must_have_the_programs_definitions()?;
        launches::a_misaligned_view_is_refused()?;
        transfers::shared_types_go_up_and_come_back()?;
        transfers::large_transfers_stay_whole_across_threads_streams_and_contexts()?;
        transfers::wrong_lengths_and_impossible_sizes_are_errors()
    });
}
