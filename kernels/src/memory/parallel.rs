//! Large copies on the host, shared among threads.

use std::convert::Infallible;
use std::ptr;

use skc_verify::__private::parallel;
pub(super) use skc_verify::__private::parallel::{Address, split};

/// How many threads a transfer of `size` bytes gets. In this crate's tests, small ones get several.
pub(super) fn threads(size: usize) -> usize {
    if cfg!(test) { (size >> 11).clamp(1, 3) } else { parallel::threads(size) }
}

/// # Safety
///
/// As for [`ptr::copy_nonoverlapping`].
pub(crate) unsafe fn copy(source: *const u8, target: *mut u8, size: usize) {
    let (source, target) = (Address(source.cast_mut()), Address(target));
    let Ok(()) = split::<Infallible>(threads(size), size, &|_, share| {
        // SAFETY: these are some of the caller's bytes, and no other thread has them.
        unsafe {
            ptr::copy_nonoverlapping(source.at(share.start), target.at(share.start), share.len())
        };
        Ok(())
    });
}
