//! Buffers that hold one struct and the flexible array that it ends in.

use std::ops::Range;

use skc_types::__private::{Kind, Link, Type};
use skc_types::Shared;

use super::Buffer;
use crate::{Device, Result};

/// Where a type's flexible array starts, if it has one.
pub(super) fn offset(ty: &Type) -> Option<usize> {
    find(ty).map(|(offset, _)| offset)
}

#[inline]
fn find(ty: &Type) -> Option<(usize, Link)> {
    let (true, Kind::Record(record)) = (ty.has_flexible_tail(), &ty.kind) else { return None };
    let (offset, field) = record.fields().last()?;
    let Kind::Array(element, _) = field.ty.kind else { return None };
    Some((offset, element))
}

impl<T: Shared> Buffer<T> {
    /// A buffer of one `T` whose `#[skc(flexible)]` array holds `tail`.
    pub fn with_tail<Item: Shared>(device: &Device, head: T, tail: &[Item]) -> Result<Self> {
        let bytes = Self::tail_bytes::<Item>(device, size_of_val(tail))?;
        let mut buffer = Self::allocate(device, 1, bytes.end)?;
        buffer.memory().zero(bytes.end.max(size_of::<T>()))?;
        buffer.write(0, &[head])?;
        // SAFETY: `tail` has `bytes.len()` bytes.
        unsafe { buffer.memory().upload(bytes, tail.as_ptr().cast()) }?;
        Ok(buffer)
    }

    /// Copies the first `len` items of the first element's flexible array to the host.
    pub fn read_tail<Item: Shared>(&self, len: usize) -> Result<Vec<Item>> {
        let bytes = Self::tail_bytes::<Item>(&self.device, len.saturating_mul(size_of::<Item>()))?;
        if bytes.end > self.size {
            let reason = format_args!("the buffer ends before {len} items do");
            return Err(self.device.refused("read a flexible array", reason));
        }
        self.memory().download_new(bytes, 0..len)
    }

    fn tail_bytes<Item: Shared>(device: &Device, size: usize) -> Result<Range<usize>> {
        match find(Self::ELEMENT) {
            Some((offset, item)) if item.id == Item::TYPE.id => {
                Ok(offset..offset.saturating_add(size))
            }
            _ => {
                let (head, item) = (std::any::type_name::<T>(), std::any::type_name::<Item>());
                let reason =
                    format_args!("`{head}` does not end in `#[skc(flexible)] [{item}; 0]`");
                Err(device.refused("use a flexible array", reason))
            }
        }
    }
}
