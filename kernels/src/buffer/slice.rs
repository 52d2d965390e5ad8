//! Borrowing a part of a buffer, or all of it as another type or on another queue.

use std::ops::RangeBounds;

use skc_types::Shared;

use super::access::{Readable, Writable};
use super::span::{Buffer, Slice, SliceMut};
use crate::{Device, ErrorKind, Result};

impl<T: Shared, Access: Readable> Buffer<T, Access> {
    /// Borrows some of the elements. Nothing is copied.
    ///
    /// Any slice can be read and written from the host. One that is passed to a kernel starts at a
    /// multiple of [`slice_step`](Self::slice_step) in the whole buffer.
    ///
    /// ```
    /// # use skc_kernels::{Buffer, Device};
    /// let buffer = Buffer::from_slice(&Device::from_env()?, &[1, 2, 3, 4])?;
    /// assert_eq!(buffer.slice(1..3)?.to_vec()?, [2, 3]);
    /// # Ok::<(), skc_kernels::Error>(())
    /// ```
    pub fn slice(&self, range: impl RangeBounds<usize>) -> Result<Slice<'_, T>> {
        self.part(range)
    }

    /// The number of elements whose multiples a kernel's slice can start at, on this device.
    pub fn slice_step(&self) -> usize {
        let step = self.device.info().slice_alignment();
        // The step is a power of two, so this divides out all that it shares with the size.
        step >> size_of::<T>().trailing_zeros().min(step.trailing_zeros())
    }

    /// Borrows the same bytes as elements of another type.
    ///
    /// `U` takes any bits. Neither type has padding, a flexible array or an `skc_bool`. That is
    /// checked when the program is compiled.
    ///
    /// ```
    /// # use skc_kernels::{Buffer, Device};
    /// let buffer = Buffer::from_slice(&Device::from_env()?, &[1.0f32])?;
    /// assert_eq!(buffer.cast::<u32>()?.to_vec()?, [0x3f80_0000]);
    /// # Ok::<(), skc_kernels::Error>(())
    /// ```
    ///
    /// ```compile_fail,E0080
    /// # use skc_kernels::{Buffer, Device};
    /// Buffer::from_slice(&Device::from_env()?, &[2u8])?.cast::<bool>()?;
    /// # Ok::<(), skc_kernels::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the bytes are no whole number of `U`s, or are not aligned for them.
    pub fn cast<U: Shared>(&self) -> Result<Slice<'_, U>> {
        self.reinterpret()
    }

    /// Moves this buffer's own reads and writes to another queue of its device.
    ///
    /// Borrow with `slice(..)` or `slice_mut(..)` first, to do so for one transfer.
    pub fn on(mut self, queue: &Device) -> Result<Self> {
        if queue.home() != self.allocation.home {
            let reason = "it belongs to another `Device`; make the queue with `Device::new_queue`";
            return Err(queue.refused(ErrorKind::WrongDevice, "use a buffer", reason));
        }
        self.device = queue.clone();
        Ok(self)
    }

    fn part<Borrow: Readable>(&self, range: impl RangeBounds<usize>) -> Result<Buffer<T, Borrow>> {
        const OPERATION: &str = "slice a buffer";
        let range = self.resolve(range);
        let mut bytes = self.bytes(OPERATION, range.clone())?;
        if range.len() == self.len {
            bytes = self.all_bytes();
        } else {
            self.require_fixed_size(OPERATION)?;
        }
        Ok(self.lend(bytes, range.len()))
    }

    fn reinterpret<U: Shared, Borrow: Readable>(&self) -> Result<Buffer<U, Borrow>> {
        const OPERATION: &str = "cast a buffer";
        const {
            let (from, to) = (Self::ELEMENT, Buffer::<U>::ELEMENT);
            assert!(
                !to.needs_validation(),
                "a buffer can only be cast to a type that takes any bits"
            );
            assert!(
                !from.has_padding() && !to.has_padding(),
                "a cast would expose padding, which is uninitialised; fill it with fields, as `#[skc(pod)]` shows"
            );
            assert!(
                !from.has_flexible_tail() && !to.has_flexible_tail(),
                "a flexible array cannot be cast"
            );
            assert!(
                !from.has_loose_bools() && !to.has_loose_bools(),
                "an `skc_bool` cannot be cast, as C takes only 0 and 1"
            );
        }
        let (size, align, name) = (size_of::<U>(), U::TYPE.align(), std::any::type_name::<U>());
        if !self.size.is_multiple_of(size) {
            let reason = format_args!(
                "its {} bytes are no whole number of `{name}`s, which have {size}",
                self.size
            );
            return Err(self.device.refused(ErrorKind::WrongType, OPERATION, reason));
        }
        if self.allocation.align < align || !self.start.is_multiple_of(align) {
            let reason = format_args!(
                "it is not aligned to {align} bytes, as `{name}` is; allocate it as that type"
            );
            return Err(self.device.refused(ErrorKind::Misaligned, OPERATION, reason));
        }
        Ok(self.lend(self.all_bytes(), self.size / size))
    }
}

impl<T: Shared, Access: Writable> Buffer<T, Access> {
    /// As [`slice`](Self::slice), for writing too.
    pub fn slice_mut(&mut self, range: impl RangeBounds<usize>) -> Result<SliceMut<'_, T>> {
        self.part(range)
    }

    /// The elements before `middle` and those from there on, which can be used at once.
    pub fn split_at_mut(&mut self, middle: usize) -> Result<(SliceMut<'_, T>, SliceMut<'_, T>)> {
        let (mut front, mut back) = (self.part(..middle)?, self.part(middle..)?);
        (front.is_split, back.is_split) = (true, true);
        Ok((front, back))
    }

    /// As [`cast`](Self::cast), for writing too.
    pub fn cast_mut<U: Shared>(&mut self) -> Result<SliceMut<'_, U>> {
        self.reinterpret()
    }
}

impl<T: Shared> Clone for Slice<'_, T> {
    fn clone(&self) -> Self {
        self.lend(self.all_bytes(), self.len)
    }
}
