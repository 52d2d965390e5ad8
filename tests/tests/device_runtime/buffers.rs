//! Moving typed data, and what comes back.

use std::mem::offset_of;

use skc_codegen::Header;
use skc_kernels::{Buffer, Error, Pinned, Program};
use skc_tests::forms::{BlendMode, Circle, Command, Level};
use skc_tests::shapes::Chunk;
use skc_tests::{announce, assert_mentions, device};
use skc_types::prelude::*;

use crate::kernels::{self, Layer};
use crate::program;

#[test]
fn new_buffers_are_zeroed() {
    for len in [1, 3, 1000] {
        drop(Buffer::from_slice(&device(), &vec![[0xffu8; 3]; len]));
        assert_eq!(
            Buffer::<[u8; 3]>::zeroed(&device(), len).unwrap().to_vec().unwrap(),
            vec![[0; 3]; len]
        );
    }
}

#[test]
fn ranges_are_written_read_filled_and_copied() {
    let mut buffer = Buffer::from_slice(&device(), &[0u16, 1, 2, 3, 4, 5]).unwrap();
    buffer.write(1, &[10, 20]).unwrap();
    buffer.fill(4..=4, 40).unwrap();
    buffer.copy_from(5, &Buffer::from_slice(&device(), &[7, 8, 9]).unwrap(), 1..2).unwrap();
    assert_eq!(buffer.to_vec().unwrap(), [0, 10, 20, 3, 40, 8]);
    let mut middle = [0; 2];
    buffer.read_into(2, &mut middle).unwrap();
    assert_eq!((middle, buffer.read(..2).unwrap()), ([20, 3], vec![0, 10]));
}

#[test]
fn any_size_of_element_can_fill() {
    fn check<const N: usize>() {
        let value: [u32; N] = std::array::from_fn(|index| index as u32 + 1);
        let mut buffer = Buffer::zeroed(&device(), 13).unwrap();
        buffer.fill(1..12, value).unwrap();
        assert_eq!(buffer.to_vec().unwrap(), [&[[0; N]][..], &[value; 11], &[[0; N]]].concat());
    }
    check::<12>();
    check::<32>();
    check::<64>();
}

#[test]
fn empty_buffers_and_ranges_do_nothing() {
    let mut empty = Buffer::<u32>::from_slice(&device(), &[]).unwrap();
    let mut two = Buffer::from_slice(&device(), &[1, 2]).unwrap();
    empty.fill(.., 9).unwrap();
    empty.copy_from(0, &two, 2..).unwrap();
    two.write(2, &[]).unwrap();
    assert!(
        empty.is_empty()
            && empty.to_vec().unwrap().is_empty()
            && two.read(1..1).unwrap().is_empty()
    );
    assert_eq!(two.to_vec().unwrap(), [1, 2]);
}

#[test]
fn a_range_outside_the_buffer_is_an_error_and_changes_nothing() {
    let mut buffer = Buffer::from_slice(&device(), &[1u8, 2]).unwrap();
    assert_mentions(
        buffer.write(1, &[7, 7]).unwrap_err(),
        &["write to a buffer", "1..3", "2 elements"],
    );
    assert!(buffer.write(usize::MAX, &[7]).is_err() && buffer.fill(..=usize::MAX, 7).is_err());
    assert!(buffer.read(3..).is_err() && buffer.read_into(1, &mut [0; 2]).is_err());
    assert_eq!(buffer.to_vec().unwrap(), [1, 2]);
    assert_mentions(
        Buffer::<u64>::zeroed(&device(), usize::MAX).unwrap_err(),
        &["allocate", "allows"],
    );
}

const LAYER: Layer = Layer {
    visible: true,
    modes: [BlendMode::Plus; 3],
    command: Command::Circle(Circle { radius: 1.0 }),
};

/// What a read says after a kernel has written bytes into element 700 of 1,000.
fn after_writing(writes: &[(usize, u8)]) -> Result<Vec<Layer>, Error> {
    let device = device();
    let (program, mut layers) =
        (program(&device), Buffer::from_slice(&device, &[LAYER; 1000]).unwrap());
    for &(offset, byte) in writes {
        let offset = (700 * size_of::<Layer>() + offset) as u32;
        // SAFETY: the kernel writes one byte, inside the buffer.
        unsafe { program.launch(1, kernels::poke(&mut layers, offset, byte)) }.unwrap();
    }
    layers.read(100..)
}

#[test]
fn invalid_bytes_are_an_error_with_the_element_and_the_field() {
    let (modes, command) = (offset_of!(Layer, modes), offset_of!(Layer, command));
    let paint = [(command, 17), (command + 16, 1), (command + 17, 200)];
    for (writes, expected) in [
        (&[(0, 2)][..], "`[700].visible` holds 2, which is not a valid `bool`"),
        (&[(modes + 2, 7)], "`[700].modes[2]` holds 7, which is not a valid `BlendMode`"),
        (&[(command + 1, 1)], "`[700].command` holds 260, which is not a valid `Command`"),
        (&[&paint[..], &[(command + 18, 9)]].concat(), "`[700].command.Paint.visible` holds 9"),
        (&[(size_of::<Layer>(), 2), (modes, 0)], "`[700].modes[0]` holds 0"),
    ] {
        assert_mentions(after_writing(writes).err().unwrap(), &[expected]);
    }
    // These bytes belong to a variant that the element does not have.
    assert_eq!(after_writing(&[(command + 18, 9)]).unwrap()[600].command, LAYER.command);
}

#[test]
fn a_failed_read_leaves_only_valid_values() {
    let zeros = Buffer::<Level>::zeroed(&device(), 2).unwrap();
    let mut levels = [Level::Least, Level::Most];
    assert!(matches!(
        zeros.read_into(0, &mut levels),
        Err(Error::InvalidValue { element: 0, value: 0, .. })
    ));
    assert_eq!(levels, [Level::Least, Level::Most]);
    assert_eq!(Buffer::from_slice(&device(), &levels).unwrap().to_vec().unwrap(), levels);
}

#[test]
fn pinned_memory_is_an_aligned_slice() {
    let mut host = Pinned::filled(&device(), skc_long16::splat(1), 5).unwrap();
    assert!(host.as_ptr().is_aligned() && Pinned::filled(&device(), 0u8, 0).unwrap().is_empty());
    host[4] = skc_long16::splat(2);
    let buffer = Buffer::from_slice(&device(), &host).unwrap();
    buffer.read_into(3, &mut host[..2]).unwrap();
    assert_eq!(host.iter().map(|vector| vector[15]).collect::<Vec<_>>(), [1, 2, 1, 1, 2]);
}

#[test]
fn a_flexible_array_survives_writes_to_its_struct() {
    let device = device();
    let head = Chunk { counts: skc_uint4::splat(1), n: 3, items: [] };
    let items = [1, 2, 3].map(skc_uint2::splat);
    let mut chunk = Buffer::with_tail(&device, head, &items).unwrap();
    chunk.write(0, &[head]).unwrap();
    chunk.fill(.., head).unwrap();
    assert_eq!(
        (chunk.read_tail::<skc_uint2>(3).unwrap(), chunk.to_vec().unwrap()[0].n),
        (items.to_vec(), 3)
    );
    assert!(chunk.read_tail::<skc_uint2>(4).is_err() && chunk.read_tail::<u64>(1).is_err());

    let copied = Buffer::zeroed(&device, 1).unwrap().copy_from(0, &chunk, ..);
    assert_mentions(copied.unwrap_err(), &["flexible array"]);

    if device.info().platform_name() == "rusticl" {
        return announce("skipped for a driver fault: rusticl exits on a flexible array");
    }
    let source = "#include \"tails.h\"\nkernel void double_items(global struct qv_chunk* chunk) {
        global uint2* volatile items = chunk->items;
        items[get_global_id(0)] *= chunk->n - 1;
    }";
    let header = Header::new("tails.h").with_module(kernels::tails::MODULE);
    let program =
        Program::builder(&device).header(&header).source("tails.cl", source).build().unwrap();
    // SAFETY: there are three items.
    unsafe { program.launch(3, kernels::tails::double_items(&mut chunk)) }.unwrap();
    assert_eq!(chunk.read_tail::<skc_uint2>(3).unwrap(), [2, 4, 6].map(skc_uint2::splat));
}
