//! What the calls into libclang have in common.

use std::ffi::CStr;

use clang_sys::*;

/// Copies a string and frees it.
///
/// # Safety
///
/// libclang returned `string`, and nothing else has a copy of it.
pub(super) unsafe fn take(string: CXString) -> String {
    // SAFETY: the string is null or ends in NUL, and is read before it is freed.
    unsafe {
        let text = clang_getCString(string).as_ref().map(|start| CStr::from_ptr(start));
        let text = text.unwrap_or_default().to_string_lossy().into_owned();
        clang_disposeString(string);
        text
    }
}

/// Defines methods that each pass `self.raw` to one libclang function and convert its result.
macro_rules! queries {
    ($($(#[$doc:meta])* $name:ident -> $output:ty = $function:ident, $convert:expr;)*) => {$(
        $(#[$doc])*
        pub(crate) fn $name(self) -> $output {
            // SAFETY: the handle's unit is live, the function takes any kind of handle, and its
            // result goes straight to the conversion.
            unsafe { $convert($function(self.raw)) }
        }
    )*};
}
pub(super) use queries;

pub(super) fn is_true(flag: std::ffi::c_uint) -> bool {
    flag != 0
}
