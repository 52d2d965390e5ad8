//! [`Buffer`] itself: which bytes of an allocation it stands for.

use std::fmt;
use std::marker::PhantomData;
use std::mem::ManuallyDrop;
use std::ops::{Bound, Range, RangeBounds};
use std::sync::Arc;

use opencl3::memory as raw;
use skc_types::__private::{Kind, Type};
use skc_types::Shared;

use super::access::{Borrowed, BorrowedMut, Owned, Readable};
use crate::memory::{Allocation, Memory};
use crate::queue::Completion;
use crate::{Device, ErrorKind, Result};

/// An array of `T` in a device's memory. Its length is fixed, and may be 0.
///
/// Reads and writes return when they are done. `fill` and `copy_from` are queued, as launches are.
/// [`Slice`] and [`SliceMut`] are the same type with another `Access`, so they have its methods.
///
/// ```
/// use skc_kernels::{Buffer, Device};
///
/// let mut buffer = Buffer::<u32>::zeroed(&Device::from_env()?, 6)?;
/// buffer.write(1, &[7, 8])?;
/// buffer.fill(4.., 9)?;
/// assert_eq!(buffer.to_vec()?, [0, 7, 8, 0, 9, 9]);
/// # Ok::<(), skc_kernels::Error>(())
/// ```
pub struct Buffer<T, Access = Owned> {
    /// Invariant: every byte of the span has been written, or a queued command will write it.
    pub(super) allocation: Arc<Allocation>,
    /// Where the first element is in the allocation.
    pub(super) start: usize,
    pub(super) len: usize,
    /// The bytes in use, which include any flexible array after the only element.
    pub(super) size: usize,
    /// Whether another slice may write the rest of the allocation while this one is borrowed.
    pub(super) is_split: bool,
    /// Whose queue takes its commands.
    pub(super) device: Device,
    /// The allocation's object as opencl3 has it. The allocation releases it.
    pub(super) raw: ManuallyDrop<raw::Buffer<T>>,
    access: PhantomData<Access>,
}

/// A part of a [`Buffer`] that can be read, and passed for `&[T]` and `Constant<T>`.
pub type Slice<'a, T> = Buffer<T, Borrowed<'a>>;

/// A part of a [`Buffer`] that can be written too, and passed for `&mut [T]`.
pub type SliceMut<'a, T> = Buffer<T, BorrowedMut<'a>>;

impl<T: Shared, Access: Readable> Buffer<T, Access> {
    /// Naming this also makes rustc check a generic `T`'s layout.
    pub(super) const ELEMENT: &'static Type = {
        assert!(size_of::<T>() > 0, "a buffer's elements must have bytes");
        &T::TYPE
    };

    /// The caller chooses an `Access` that its own hold on the bytes allows.
    pub(super) fn over(
        allocation: Arc<Allocation>,
        device: &Device,
        bytes: Range<usize>,
        len: usize,
    ) -> Self {
        let raw = ManuallyDrop::new(raw::Buffer::new(allocation.object.get()));
        Self {
            allocation,
            start: bytes.start,
            len,
            size: bytes.len(),
            is_split: false,
            device: device.clone(),
            raw,
            access: PhantomData,
        }
    }

    /// Some of this buffer's bytes, as `len` elements of any type.
    pub(super) fn lend<U: Shared, Borrow: Readable>(
        &self,
        bytes: Range<usize>,
        len: usize,
    ) -> Buffer<U, Borrow> {
        let mut loan = Buffer::over(Arc::clone(&self.allocation), &self.device, bytes, len);
        loan.is_split = self.is_split;
        loan
    }

    /// Where all of it is in the allocation.
    pub(super) fn all_bytes(&self) -> Range<usize> {
        self.start..self.start + self.size
    }

    /// The number of elements.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no elements.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The device whose queue takes this buffer's reads and writes.
    pub fn device(&self) -> &Device {
        &self.device
    }

    /// Queues commands on the memory, after those that other queues have for it.
    pub(super) fn command<R>(&self, commands: impl FnOnce(Memory) -> Result<R>) -> Result<R> {
        self.command_on(&self.device, commands, |_| None)
    }

    /// The same on any queue. `last` gives the event of the last command, if it has one.
    pub(super) fn command_on<R>(
        &self,
        device: &Device,
        commands: impl FnOnce(Memory) -> Result<R>,
        last: impl FnOnce(&R) -> Option<&Completion>,
    ) -> Result<R> {
        let Allocation { usage, object, .. } = &*self.allocation;
        let ticket =
            usage.announce(device.queue()).map_err(device.failed("wait for another queue"))?;
        let outcome = commands(Memory { device, object });
        usage.record(ticket, device.queue(), outcome.as_ref().ok().and_then(last));
        outcome
    }

    pub(super) fn resolve(&self, range: impl RangeBounds<usize>) -> Range<usize> {
        let start = match range.start_bound() {
            Bound::Included(&start) => start,
            Bound::Excluded(&start) => start.saturating_add(1),
            Bound::Unbounded => 0,
        };
        match range.end_bound() {
            Bound::Included(&end) => start..end.saturating_add(1),
            Bound::Excluded(&end) => start..end,
            Bound::Unbounded => start..self.len,
        }
    }

    /// Where some elements are in the allocation, if the buffer has them.
    pub(super) fn bytes(&self, operation: &str, range: Range<usize>) -> Result<Range<usize>> {
        if range.start > range.end || range.end > self.len {
            let reason = format_args!("the range {range:?} is outside its {} elements", self.len);
            return Err(self.device.refused(ErrorKind::OutOfRange, operation, reason));
        }
        // A flexible array can start inside its struct's padding, which is then not the struct's.
        let tail = flexible_array(Self::ELEMENT).filter(|_| !range.is_empty());
        let overlap = tail.map_or(0, |(offset, _)| size_of::<T>() - offset);
        Ok(self.start + range.start * size_of::<T>()
            ..self.start + range.end * size_of::<T>() - overlap)
    }

    /// Refuses an operation that would part a struct from its flexible array.
    pub(super) fn require_fixed_size(&self, operation: &str) -> Result<()> {
        if !Self::ELEMENT.has_flexible_tail() {
            return Ok(());
        }
        let reason = "that would leave the flexible array behind; use `read_tail` and `with_tail`";
        Err(self.device.refused(ErrorKind::WrongType, operation, reason))
    }
}

/// Where a type's flexible array starts, and the type of its items.
#[inline]
pub(super) fn flexible_array(ty: &Type) -> Option<(usize, &'static Type)> {
    let (true, Kind::Record(record)) = (ty.has_flexible_tail(), &ty.kind) else { return None };
    let (offset, field) = record.fields().last()?;
    let Kind::Array(item, _) = field.ty.kind else { return None };
    Some((offset, item.get()))
}

impl<T, Access> fmt::Debug for Buffer<T, Access> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Buffer").field("len", &self.len).field("device", &self.device).finish()
    }
}
