//! Lending a buffer's elements to the host, in place where the two share their memory.

use std::slice;

use opencl3::memory::{CL_MAP_READ, CL_MAP_WRITE};
use skc_types::Shared;
use skc_verify::__private::mend;

use super::access::{Readable, Writable};
use super::mapping::Mapping;
use super::span::Buffer;
use crate::Result;

const OPERATION: &str = "map a buffer";

impl<T: Shared, Access: Readable> Buffer<T, Access> {
    /// Lends `look` the elements, validated, once the commands that use them are done.
    ///
    /// On a device that [shares the host's memory](crate::DeviceInfo::shares_host_memory) nothing is
    /// copied, unless the buffer is being mapped already or this is one half of a
    /// [split](Self::split_at_mut). On any other device, this reads a copy.
    ///
    /// ```
    /// # use skc_kernels::{Buffer, Device};
    /// let mut buffer = Buffer::from_slice(&Device::from_env()?, &[1, 2, 3])?;
    /// buffer.map_mut(|values| values.reverse())?;
    /// assert_eq!(buffer.map(|values| values[0])?, 3);
    /// # Ok::<(), skc_kernels::Error>(())
    /// ```
    pub fn map<R>(&self, look: impl FnOnce(&[T]) -> R) -> Result<R> {
        self.require_fixed_size(OPERATION)?;
        let Some(mapping) = Mapping::new(self, 0..self.len, CL_MAP_READ)? else {
            return Ok(look(&self.to_vec()?));
        };
        // SAFETY: the mapping has valid elements, and the borrow keeps commands from writing them.
        let result = look(unsafe { slice::from_raw_parts(mapping.start, self.len) });
        mapping.end().map(|()| result)
    }
}

impl<T: Shared, Access: Writable> Buffer<T, Access> {
    /// As [`map`](Self::map), and the buffer takes what `change` makes of them.
    pub fn map_mut<R>(&mut self, change: impl FnOnce(&mut [T]) -> R) -> Result<R> {
        self.require_fixed_size(OPERATION)?;
        if let Some(mapping) = Mapping::new(self, 0..self.len, CL_MAP_READ | CL_MAP_WRITE)? {
            // SAFETY: the mapping has valid elements, and the borrow keeps all else from them.
            let values = unsafe { slice::from_raw_parts_mut(mapping.start, self.len) };
            let loan = MendedOnDrop(values);
            let result = change(loan.0);
            drop(loan);
            return mapping.end().map(|()| result);
        }
        let mut values = self.to_vec()?;
        let result = change(&mut values);
        self.write(0, &values).map(|()| result)
    }
}

/// Kernels see what was written to a mapping even if the writer then panics.
struct MendedOnDrop<'a, T: Shared>(&'a mut [T]);

impl<T: Shared> Drop for MendedOnDrop<'_, T> {
    fn drop(&mut self) {
        mend(self.0);
    }
}
