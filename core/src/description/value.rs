//! The value of an exported constant.

use core::ptr;

use super::Link;
use crate::Shared;

#[derive(Clone, Copy)]
pub enum Value {
    /// A `usize` or an `isize`, whose width means nothing to a device.
    Size(i128),
    Typed(Link, Address),
}

impl Value {
    /// # Safety
    ///
    /// `value` outlives every use of the result.
    pub const unsafe fn borrowing<T: Exportable>(value: &T) -> Self {
        let address = ptr::from_ref(value).cast::<u8>();
        if let Some(ty) = T::LINK {
            return Self::Typed(ty, Address(address));
        }
        // SAFETY: without a link, `T` is `usize` or `isize`.
        let bits = unsafe { address.cast::<usize>().read() };
        Self::Size(if T::SIGNED { bits as isize as i128 } else { bits as i128 })
    }
}

/// Points to a constant of the type that it is stored with.
#[derive(Clone, Copy)]
pub struct Address(*const u8);

// SAFETY: it comes from a `&T` that outlives it, and a `Shared` type is plain data with no cells.
unsafe impl Send for Address {}
// SAFETY: as for `Send`.
unsafe impl Sync for Address {}

impl Address {
    pub const fn get(self) -> *const u8 {
        self.0
    }
}

/// The types that a constant can have.
///
/// # Safety
///
/// `LINK` describes `Self`, or it is `None` and `Self` is `usize` or `isize`, as `SIGNED` says.
#[diagnostic::on_unimplemented(
    message = "a constant of type `{Self}` cannot be exported to a header",
    note = "for a table or for text, use an array such as `[skc_uchar; 4]`",
    note = "to keep the constant on the host, mark it `#[skc(skip)]`"
)]
pub unsafe trait Exportable: 'static {
    const LINK: Option<Link> = None;
    const SIGNED: bool = false;
}

#[diagnostic::do_not_recommend]
// SAFETY: the link is `T`'s own.
unsafe impl<T: Shared> Exportable for T {
    const LINK: Option<Link> = Some(Link::to::<T>());
}

// SAFETY: it is `usize`.
unsafe impl Exportable for usize {}

// SAFETY: it is `isize`.
unsafe impl Exportable for isize {
    const SIGNED: bool = true;
}
