//! Checked launches on a GPU.

use cudarc::driver::sys::CUfunction_attribute::CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES;
use cudarc::driver::{CudaContext, LaunchConfig, sys};
use skc_codegen::Sources;
use skc_cuda::{Error, Program, Transfers};
use skc_tests::assert_mentions;
use skc_types::prelude::*;

use crate::images::{self, DEFINITION, copy, original, other_constant, other_parameter};
use crate::kernels::{self, Cell, Mode, Precision, STEP, Wide};
use crate::{on_gpu, one_block};

#[test]
#[ignore = "needs a GPU"]
fn slices_views_and_absent_buffers_are_arguments() -> Result<(), Error> {
    let (program, stream) = on_gpu();
    // cudarc's own slices serve as they are.
    let mut out = stream.alloc_zeros::<u32>(4)?;
    let bias = stream.clone_htod(&[10, 20, 30, 40])?;
    // SAFETY: each length is that of the shorter buffer.
    unsafe {
        program.launch(&stream, one_block(4), kernels::add(&mut out, None, 4))?;
        let (mut tail, head) = (out.slice_mut(2..), bias.slice(..2));
        program.launch(&stream, one_block(4), kernels::add(&mut tail, Some(&head), 2))?;
        let (mut left, right) = out.split_at_mut(2);
        let call = kernels::add(&mut left, Some(&right), 2);
        program.launch_cooperative(&stream, one_block(4), call)?;
        program.launch(&stream, LaunchConfig::for_num_elems(0), kernels::add(&mut out, None, 4))?;
    }
    assert_eq!(stream.clone_dtoh(&out)?, [2 * STEP + 10, 2 * STEP + 20, STEP + 10, STEP + 20]);
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn generic_host_code_launches_each_instance() -> Result<(), Error> {
    fn filled<T: Precision>(value: T) -> Result<Vec<T>, Error> {
        let (program, stream) = on_gpu();
        let mut out = stream.zeroed(2)?;
        // SAFETY: each thread writes one of as many elements.
        unsafe { program.launch(&stream, one_block(2), kernels::fill::<T, _>(&mut out, value)) }?;
        stream.download(&out)
    }
    assert_eq!((filled(0.1f32)?, filled(0.1f64)?), (vec![0.1; 2], vec![0.1; 2]));
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn values_arrive_whole() -> Result<(), Error> {
    let (program, stream) = on_gpu();
    let wide = Wide { tag: 5, lanes: std::array::from_fn(|lane| -1 << lane).into() };
    let cell = Cell { is_alive: true, modes: [Mode::Fast, Mode::Slow], weight: -0.1 };
    let (mut wides, mut cells) = (stream.zeroed(1)?, stream.zeroed(1)?);
    let call = kernels::echo(&mut wides, &mut cells, 2, wide, cell);
    // SAFETY: it writes one element of each.
    unsafe { program.launch(&stream, one_block(1), call) }?;
    assert_eq!(stream.download(&wides)?, [Wide { tag: 7, ..wide }]);
    assert_eq!(stream.download(&cells)?, [cell]);
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn a_kernel_sees_any_true_skc_bool_as_1() -> Result<(), Error> {
    let (program, stream) = on_gpu();
    let stray: skc_bool = bytemuck::cast(6u8);
    let (mut seen, stored) = (stream.zeroed(2)?, stream.upload(&[stray])?);
    // SAFETY: it reads one element, and writes two.
    unsafe {
        program.launch(&stream, one_block(1), kernels::see_bools(&mut seen, &stored, stray))
    }?;
    assert_eq!(stream.download(&seen)?, [1, 1]);
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn a_broken_limit_is_named() -> Result<(), Error> {
    let (program, stream) = on_gpu();
    let mut values = stream.upload(&[1, 2, 3])?;
    // SAFETY: each configuration that runs has three threads, and room for three elements.
    let mut launch =
        |config| unsafe { program.launch(&stream, config, kernels::reverse(&mut values)) };
    let large_tile = LaunchConfig { shared_mem_bytes: 60_000, ..one_block(3) };
    for (config, words) in [
        (one_block(129), "has 129 threads, and this kernel takes from 1 to 128"),
        (one_block(0), "has 0 threads"),
        (LaunchConfig { block_dim: (1, 1, 65), ..one_block(3) }, "`block_dim.2` is 65"),
        (LaunchConfig { grid_dim: (1, 65_536, 1), ..one_block(3) }, "`grid_dim.1` is 65536"),
        (large_tile, "`shared_mem_bytes` is 60000"),
    ] {
        assert_mentions(launch(config).unwrap_err(), &["cannot launch `reverse`", words]);
    }
    let function = program.module().load_function("reverse")?;
    function.set_attribute(CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES, 60_000)?;
    launch(large_tile)?;
    assert_eq!(stream.download(&values)?, [3, 2, 1]);
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
pub fn a_call_must_have_the_programs_definitions() -> Result<(), Error> {
    let (other_program, stream) = on_gpu();
    let sources = Sources::new().header(&images::header(original::MODULE));
    let program = Program::build(stream.context(), &sources.source("k.cu", DEFINITION))?;
    let (mut words, config) = (stream.zeroed(1)?, one_block(1));
    // SAFETY: with a count of 0 the kernel touches nothing, and the last is never launched.
    let outcomes = unsafe {
        program.launch(&stream, config, copy::clamp_all(&mut stream.null()?, 0))?;
        [
            program.launch(&stream, config, other_constant::clamp_all(&mut stream.null()?, 0)),
            program.launch(&stream, config, other_parameter::clamp_all(&mut stream.null()?, 0)),
            other_program.launch(&stream, config, original::clamp_all(&mut stream.null()?, 0)),
            other_program.launch(&stream, config, kernels::never_defined(&mut words)),
        ]
    };
    let reasons = ["`LIMIT`", "other types or names", "no header", "sources defines it"];
    for (outcome, reason) in outcomes.into_iter().zip(reasons) {
        assert_mentions(outcome.unwrap_err(), &[reason]);
    }
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
pub fn a_misaligned_view_is_refused() -> Result<(), Error> {
    let (program, stream) = on_gpu();
    let mut bytes = stream.zeroed::<u8>(8)?;
    let mut odd = bytes.slice_mut(1..);
    // SAFETY: any bytes are a `u32`, and the kernel is told of no elements.
    let outcome = unsafe {
        let mut words = odd.transmute_mut::<u32>(1).unwrap();
        program.launch(&stream, one_block(1), kernels::add(&mut words, None, 0))
    };
    assert_mentions(outcome.unwrap_err(), &["`out` starts at", "alignment of 4"]);
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn streams_and_slices_of_another_context_are_refused() -> Result<(), Error> {
    let (program, stream) = on_gpu();
    let flags = sys::CUctx_flags::CU_CTX_SCHED_AUTO as u32;
    let other_stream = CudaContext::new_non_primary(0, flags)?.default_stream();
    let (mut own, mut other) = (stream.zeroed(1)?, other_stream.zeroed(1)?);
    // SAFETY: the kernel is told of no elements.
    let (by_stream, by_slice) = unsafe {
        (
            program.launch(&other_stream, one_block(1), kernels::add(&mut own, None, 0)),
            program.launch(&stream, one_block(1), kernels::add(&mut other, None, 0)),
        )
    };
    assert_mentions(by_stream.unwrap_err(), &["the stream belongs to another context"]);
    assert_mentions(by_slice.unwrap_err(), &["`out` belongs to another context"]);
    assert_mentions(stream.download(&other).unwrap_err(), &["another context"]);
    Ok(())
}
