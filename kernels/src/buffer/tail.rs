//! Buffers that hold one struct and the flexible array that it ends in.

use std::any::type_name;
use std::ops::Range;

use skc_types::Shared;

use super::span::{Buffer, flexible_array};
use crate::{Device, ErrorKind, Result};

impl<T: Shared> Buffer<T> {
    /// A buffer of one `T` whose `#[skc(flexible)]` array holds `tail`.
    pub fn with_tail<Item: Shared>(device: &Device, head: T, tail: &[Item]) -> Result<Self> {
        let bytes = Self::tail_bytes::<Item>(device, tail.len())?;
        let mut buffer = Self::zeroed_bytes(device, 1, bytes.end)?;
        buffer.write(0, &[head])?;
        buffer.upload(bytes, tail)?;
        Ok(buffer)
    }

    /// Copies the first `len` items of the only element's flexible array to the host.
    pub fn read_tail<Item: Shared>(&self, len: usize) -> Result<Vec<Item>> {
        const OPERATION: &str = "read a flexible array";
        let bytes = Self::tail_bytes::<Item>(&self.device, len)?;
        if self.len != 1 {
            let reason = format_args!(
                "the buffer has {} elements, and so no room for one; see `with_tail`",
                self.len
            );
            return Err(self.device.refused(ErrorKind::OutOfRange, OPERATION, reason));
        }
        if bytes.end > self.size {
            let reason = format_args!("the buffer ends before {len} items do");
            return Err(self.device.refused(ErrorKind::OutOfRange, OPERATION, reason));
        }
        self.download(bytes, 0..len)
    }

    fn tail_bytes<Item: Shared>(device: &Device, len: usize) -> Result<Range<usize>> {
        match flexible_array(Self::ELEMENT) {
            Some((offset, item)) if item.id == Item::TYPE.id => {
                Ok(offset..offset.saturating_add(len.saturating_mul(size_of::<Item>())))
            }
            _ => {
                let (head, item) = (type_name::<T>(), type_name::<Item>());
                let reason =
                    format_args!("`{head}` does not end in `#[skc(flexible)] [{item}; 0]`");
                Err(device.refused(ErrorKind::WrongType, "use a flexible array", reason))
            }
        }
    }
}
