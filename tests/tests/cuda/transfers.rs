//! Copies of shared types to and from a GPU.

use std::mem::offset_of;
use std::thread;

use skc_cuda::{Error, Transfers};
use skc_tests::assert_mentions;

use crate::kernels::{self, Cell, Mode, Row};
use crate::{on_gpu, one_block};

fn cells(len: usize) -> Vec<Cell> {
    let modes = [Mode::Fast, Mode::Slow];
    (0..len).map(|index| Cell { is_alive: index % 3 == 0, modes, weight: index as f64 }).collect()
}

#[test]
#[ignore = "needs a GPU"]
pub fn shared_types_go_up_and_come_back() -> Result<(), Error> {
    let stream = skc_cuda::context(0)?.default_stream();
    for len in [0, 1, 100_000] {
        let (values, zeroes) = (cells(len), stream.zeroed::<Cell>(len)?);
        assert_eq!(stream.download(&stream.upload(&values)?)?, values);
        let zero = Cell { is_alive: false, modes: [Mode::Slow; 2], weight: 0.0 };
        assert_eq!(stream.download(&zeroes)?, vec![zero; len]);
    }
    assert_eq!(stream.download(&stream.upload(&[[true; 0]; 3])?)?.len(), 3);

    let (values, mut slice) = (cells(4), stream.zeroed(4)?);
    stream.upload_into(&values[2..], &mut slice.slice_mut(1..3))?;
    let mut back = cells(2);
    stream.download_into(&slice.slice(1..3), &mut back)?;
    assert_eq!(back, values[2..]);
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
pub fn large_transfers_stay_whole_across_threads_streams_and_contexts() -> Result<(), Error> {
    // More at once than there are slots for. A context that ends takes its pinning with it.
    for _ in 0..2 {
        let context = skc_cuda::context(0)?;
        let round_trip = |thread: u32| -> Result<(), Error> {
            let stream =
                if thread == 0 { context.per_thread_stream() } else { context.new_stream()? };
            let len = if thread < 3 { 1_500_001 } else { 10_000 };
            let values = Vec::from_iter((0..len).map(|index| [index, thread, !index]));
            let mut slice = stream.zeroed(values.len() + 1)?;
            stream.upload_into(&values, &mut slice.slice_mut(1..))?;
            assert!(stream.download(&slice.slice(1..))? == values);
            assert_eq!(stream.download(&slice.slice(..1))?, [[0; 3]]);
            let cells = cells(len as usize / 3);
            assert!(stream.download(&stream.upload(&cells)?)? == cells);
            Ok(())
        };
        thread::scope(|scope| {
            (0..20).for_each(|thread| _ = scope.spawn(move || round_trip(thread).unwrap()));
        });
    }
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn an_invalid_bool_or_enum_never_reaches_the_host() -> Result<(), Error> {
    let (program, stream) = on_gpu();
    for (offset, words) in [
        (offset_of!(Cell, is_alive), "`[2].is_alive` holds 9, which is not a valid `bool`"),
        (offset_of!(Cell, modes) + 4, "`[2].modes[1]` holds 9, which is not a valid `Mode`"),
    ] {
        let mut slice = stream.upload(&cells(3))?;
        let call = kernels::poke(&mut slice, (2 * size_of::<Cell>() + offset) as u32, 9);
        // SAFETY: the byte is inside the slice, whose type cudarc cannot download.
        unsafe { program.launch(&stream, one_block(1), call) }?;
        assert_mentions(stream.download(&slice).unwrap_err(), &[words]);

        let mut values = cells(3);
        assert_mentions(stream.download_into(&slice, &mut values).unwrap_err(), &[words]);
        assert!(values.iter().all(|value| cells(3).contains(value)));
        assert_eq!(stream.download(&slice.slice(..2))?, cells(2));

        // The next part of a large download is on its way by then.
        let mut large = stream.upload(&cells(150_000))?;
        let call = kernels::poke(&mut large, (2 * size_of::<Cell>() + offset) as u32, 9);
        // SAFETY: as above.
        unsafe { program.launch(&stream, one_block(1), call) }?;
        assert_mentions(stream.download(&large).unwrap_err(), &[words]);
        assert!(stream.download(&large.slice(3..))? == cells(150_000)[3..]);
    }
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
fn a_kernel_follows_the_address_of_a_view() -> Result<(), Error> {
    let (program, stream) = on_gpu();
    let (slice, mut total) = (stream.upload(&cells(5))?, stream.zeroed(1)?);
    let row = Row { len: 2, cells: skc_cuda::address_of(&slice.slice(3..)) };
    // SAFETY: two cells start at that address, and they outlive the kernel.
    unsafe { program.launch(&stream, one_block(1), kernels::weigh(&mut total, row)) }?;
    assert_eq!(stream.download(&total)?, [3.0 + 4.0]);
    Ok(())
}

#[test]
#[ignore = "needs a GPU"]
pub fn wrong_lengths_and_impossible_sizes_are_errors() -> Result<(), Error> {
    let stream = skc_cuda::context(0)?.default_stream();
    let mut slice = stream.zeroed::<u32>(3)?;
    assert_mentions(stream.upload_into(&[1, 2], &mut slice).unwrap_err(), &["has 3", "have 2"]);
    assert_mentions(stream.download_into(&slice, &mut [0; 4]).unwrap_err(), &["has 3", "have 4"]);
    assert_mentions(stream.zeroed::<u32>(usize::MAX).unwrap_err(), &["overflows"]);
    assert_mentions(
        stream.zeroed::<u8>(1 << 45).unwrap_err(),
        &["cannot allocate", "OUT_OF_MEMORY"],
    );
    Ok(())
}
