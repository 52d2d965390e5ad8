//! Random operations from several threads and on several queues, against a plain `Vec`.
//!
//! Under `cfg(test)` the thresholds of staging and threading are tiny, so small buffers take every route.

use std::fmt::Debug;
use std::ops::Range;
use std::sync::RwLock;
use std::{env, mem, thread};

use fastrand::Rng;
use skc_codegen::Header;
use skc_types::prelude::*;

use crate::{Buffer, Device, Error, ErrorKind, Pinned, Program};

const THREADS: u64 = 3;

#[skc_types::module]
mod bytes {
    use core::ffi::c_void;

    extern "OpenCL" {
        /// Does nothing without a source.
        pub fn copy(to: &mut [c_void], from: Option<&[c_void]>, size: u32);
    }
}

const SOURCE: &str = "kernel void copy(global void* to, global const void* from, uint size) {
    for (uint i = get_global_id(0); from && i < size; i += get_global_size(0))
        ((global uchar*)to)[i] = ((global const uchar*)from)[i];
}";

#[derive(Clone, Copy, Debug, PartialEq, Shared)]
#[repr(C)]
struct Padded(u8, u64, skc_bool);

#[derive(Clone, Copy, Debug, PartialEq, Shared)]
#[repr(C, u8)]
enum Validated {
    Empty,
    Flags([bool; 3], u16),
}

#[derive(Clone, Copy, Debug, PartialEq, Shared)]
#[repr(C)]
struct Flexible {
    id: u64,
    is_last: bool,
    #[skc(flexible)]
    items: [u8; 0],
}

/// A buffer, and what it must hold.
struct Pair<T> {
    buffer: Buffer<T>,
    model: Vec<T>,
}

struct World<T> {
    queues: Vec<Device>,
    program: Program,
    pairs: Vec<RwLock<Pair<T>>>,
    value: fn(&mut Rng) -> T,
}

impl<T: Shared + Debug + PartialEq + Send + Sync> World<T> {
    fn run(is_staged: bool, value: fn(&mut Rng) -> T) {
        let mut info = Device::from_env().unwrap().info().clone();
        if is_staged {
            info.pretend_to_be_discrete();
        }
        let device = Device::open(&info).unwrap();
        let header = Header::new("bytes.h").with_module(bytes::MODULE);
        let program =
            Program::builder(&device).header(&header).source("copy.cl", SOURCE).build().unwrap();
        let queues = vec![device.new_queue().unwrap(), device.timed().unwrap(), device];
        let mut world = Self { queues, program, pairs: Vec::new(), value };
        let mut random = Rng::with_seed(0);
        world.pairs = (0..3).map(|_| RwLock::new(world.new_pair(&mut random))).collect();

        let steps = env::var("SKC_RANDOM_STEPS").map_or(150, |steps| steps.parse().unwrap());
        thread::scope(|scope| {
            for seed in 1..=THREADS {
                let (world, mut random) = (&world, Rng::with_seed(seed));
                scope.spawn(move || (0..steps).for_each(|_| world.step(&mut random).unwrap()));
            }
        });
        for pair in &world.pairs {
            let Pair { buffer, model } = &*pair.read().unwrap();
            assert_eq!(buffer.to_vec().unwrap(), *model);
        }
    }

    fn queue(&self, random: &mut Rng) -> &Device {
        &self.queues[random.usize(..self.queues.len())]
    }

    fn values(&self, random: &mut Rng, len: usize) -> Vec<T> {
        (0..len).map(|_| (self.value)(random)).collect()
    }

    fn new_pair(&self, random: &mut Rng) -> Pair<T> {
        let len = if random.u8(..8) == 0 { random.usize(..2) } else { random.usize(..1500) };
        let model = self.values(random, len);
        Pair { buffer: Buffer::from_slice(self.queue(random), &model).unwrap(), model }
    }

    fn pinned(&self, random: &mut Rng, values: &[T]) -> Result<Pinned<T>, Error> {
        let mut host = Pinned::filled(self.queue(random), (self.value)(random), values.len())?;
        host.copy_from_slice(values);
        Ok(host)
    }

    fn step(&self, random: &mut Rng) -> Result<(), Error> {
        let pair = &self.pairs[random.usize(..self.pairs.len())];
        let outcome = if random.bool() {
            self.read(random, &pair.read().unwrap())
        } else {
            self.change(random, &mut pair.write().unwrap())
        };
        // A struct cannot be parted from its flexible array. The refusal changes nothing.
        outcome.or_else(|error| match error.kind() {
            ErrorKind::WrongType if T::TYPE.has_flexible_tail() => Ok(()),
            _ => Err(error),
        })
    }

    fn read(&self, random: &mut Rng, Pair { buffer, model }: &Pair<T>) -> Result<(), Error> {
        let (range, queue) = (range_in(random, model.len()), self.queue(random));
        let expected = &model[range.clone()];
        match random.u8(..8) {
            0 => assert_eq!(buffer.read(range)?, expected),
            1 => assert_eq!(buffer.slice(range)?.on(queue)?.to_vec()?, expected),
            2 => {
                let mut values = self.values(random, range.len());
                buffer.slice(..)?.on(queue)?.read_into(range.start, &mut values)?;
                assert_eq!(values, expected);
            }
            3 => buffer.map(|outer| {
                assert_eq!(outer, model);
                buffer.slice(range)?.map(|inner| assert_eq!(inner, expected))
            })??,
            4 => {
                let old = self.values(random, range.len());
                let transfer =
                    buffer.slice(range)?.on(queue)?.start_read(self.pinned(random, &old)?)?;
                match random.u8(..8) {
                    0 => drop(transfer),
                    _ => assert_eq!(*transfer.wait()?, *expected),
                }
            }
            5 => assert_eq!(buffer.read(..=model.len()).unwrap_err().kind(), ErrorKind::OutOfRange),
            6 => buffer.slice(range)?.on(queue)?.map(|values| assert_eq!(values, expected))?,
            _ => {
                let mut copy = Buffer::zeroed(queue, range.len())?;
                copy.copy_from(0, buffer, range)?;
                assert_eq!(copy.to_vec()?, expected);
            }
        }
        Ok(())
    }

    fn change(&self, random: &mut Rng, pair: &mut Pair<T>) -> Result<(), Error> {
        let Pair { buffer, model } = pair;
        let (range, queue) = (range_in(random, model.len()), self.queue(random));
        let mut new = self.values(random, range.len());
        match random.u8(..8) {
            0 => buffer.write(range.start, &new)?,
            1 => {
                let value = (self.value)(random);
                buffer.slice_mut(..)?.on(queue)?.fill(range.clone(), value)?;
                new.fill(value);
            }
            2 => buffer.slice_mut(range.clone())?.map_mut(|values| values.copy_from_slice(&new))?,
            3 => {
                let host = self.pinned(random, &new)?;
                let transfer = buffer.slice_mut(range.clone())?.on(queue)?.start_write(host)?;
                if random.u8(..16) == 0 { mem::forget(transfer) } else { drop(transfer) }
            }
            4 => {
                let (mut front, back) = buffer.split_at_mut(range.start)?;
                let mut back = back.on(queue)?;
                let (front_values, kept) =
                    (self.values(random, range.start), &model[..range.start]);
                thread::scope(|scope| {
                    scope.spawn(|| back.write(0, &new).unwrap());
                    front.map(|values| assert_eq!(values, kept))?;
                    front.write(0, &front_values)
                })?;
                model[..range.start].copy_from_slice(&front_values);
            }
            5 => return self.launch(random, pair),
            6 => buffer.copy_from(range.start, &Buffer::from_slice(queue, &new)?, ..)?,
            _ => {
                *pair = self.new_pair(random);
                return Ok(());
            }
        }
        model[range].copy_from_slice(&new);
        Ok(())
    }

    /// Copies into a slice with a kernel, and leaves it in flight.
    fn launch(&self, random: &mut Rng, Pair { buffer, model }: &mut Pair<T>) -> Result<(), Error> {
        let mut range = range_in(random, model.len());
        range.start -= range.start % buffer.slice_step();
        let (new, size) = (self.values(random, range.len()), (range.len() * size_of::<T>()) as u32);
        let (source, queue) = (Buffer::from_slice(self.queue(random), &new)?, self.queue(random));
        let mut target = buffer.slice_mut(range.clone())?;
        // SAFETY: both buffers have that many bytes, and the kernel may copy a byte onto itself.
        unsafe {
            self.program.start(queue, 8, bytes::copy(&mut target, Some(&source), size))?;
            self.program.launch(8, bytes::copy(&mut target, None, size))?;
            let (mut out, input) = target.in_place();
            self.program.launch(8, bytes::copy(&mut out, Some(&input), size))?;
        }
        model[range].copy_from_slice(&new);
        Ok(())
    }
}

fn range_in(random: &mut Rng, len: usize) -> Range<usize> {
    let (one, other) = (random.usize(..=len), random.usize(..=len));
    if random.u8(..4) == 0 { 0..len } else { one.min(other)..one.max(other) }
}

#[test]
fn plain_elements_follow_the_model() {
    for is_staged in [false, true] {
        World::run(is_staged, |random| [random.u32(..); 3]);
    }
}

#[test]
fn padded_elements_follow_the_model() {
    for is_staged in [false, true] {
        World::run(is_staged, |random| Padded(random.u8(..), random.u64(..), random.bool().into()));
    }
}

#[test]
fn validated_elements_follow_the_model() {
    for is_staged in [false, true] {
        World::run(is_staged, |random| match random.bool() {
            true => Validated::Empty,
            false => Validated::Flags([random.bool(), random.bool(), true], random.u16(..)),
        });
    }
}

#[test]
fn flexible_elements_follow_the_model() {
    for is_staged in [false, true] {
        World::run(is_staged, |random| Flexible {
            id: random.u64(..),
            is_last: random.bool(),
            items: [],
        });
    }
}

#[test]
fn every_route_names_the_first_invalid_element_and_spoils_no_other() {
    #[derive(Clone, Copy, Debug, PartialEq, Shared)]
    #[repr(C)]
    struct Cell([u8; 2], bool);

    let mut raw = [9u8, 9, 1].repeat(9000);
    (raw[3 * 4567 + 2], raw[3 * 8999 + 2]) = (2, 3);
    for is_staged in [false, true] {
        let mut info = Device::from_env().unwrap().info().clone();
        if is_staged {
            info.pretend_to_be_discrete();
        }
        let mut cells = Buffer::<Cell>::zeroed(&Device::open(&info).unwrap(), 9000).unwrap();
        cells.cast_mut::<u8>().unwrap().write(0, &raw).unwrap();
        let invalid = |error| match error {
            Error::InvalidValue { element, value, .. } => (element, value),
            other => panic!("{other}"),
        };
        let (old, new) = (Cell([0; 2], false), Cell([9; 2], true));
        let mut host = Pinned::filled(cells.device(), old, 9000).unwrap();
        assert_eq!(invalid(cells.read(5..).unwrap_err()), (4567, 2));
        assert_eq!(invalid(cells.read(4568..).unwrap_err()), (8999, 3));
        assert_eq!(invalid(cells.map(|_| ()).unwrap_err()), (4567, 2));
        assert_eq!(invalid(cells.read_into(0, &mut host).unwrap_err()), (4567, 2));
        assert_eq!(
            invalid(cells.slice(1..).unwrap().read_into(0, &mut host[1..]).unwrap_err()),
            (4566, 2)
        );
        assert!(host.iter().all(|&cell| cell == old || cell == new));
        assert_eq!(invalid(cells.start_read(host).unwrap().wait().unwrap_err()), (4567, 2));
        assert!(cells.read(4568..8999).unwrap().iter().all(|&cell| cell == new));
    }
}
