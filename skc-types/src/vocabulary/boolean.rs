//! A `bool` that a device cannot make invalid.

use core::fmt;
use core::hash::{Hash, Hasher};

use bytemuck::{Pod, Zeroable};

use crate::__private::Type;
use crate::Shared;

/// OpenCL's `bool`, as a byte that may hold anything: zero is false and the rest are true.
///
/// Rust's own `bool` can be shared too, but is checked on every read-back and is not `Pod`.
///
/// ```
/// use skc_types::skc_bool;
///
/// let written_by_a_device: skc_bool = bytemuck::cast(2_u8);
/// assert!(written_by_a_device.get());
/// assert_eq!(written_by_a_device, skc_bool::new(true));
/// ```
#[derive(Clone, Copy, Default)]
#[repr(transparent)]
pub struct skc_bool(u8);

impl skc_bool {
    /// Stores 1 for true and 0 for false.
    #[inline]
    pub const fn new(value: bool) -> Self {
        Self(value as u8)
    }

    /// Whether the byte is other than zero.
    #[inline]
    pub const fn get(self) -> bool {
        self.0 != 0
    }
}

// SAFETY: it is a `u8`.
unsafe impl Zeroable for skc_bool {}
// SAFETY: it is a `u8`.
unsafe impl Pod for skc_bool {}

// SAFETY: every header asserts that `bool` is one byte, and any byte is a value of this type.
unsafe impl Shared for skc_bool {
    const TYPE: Type = Type::unchecked_bool::<Self>();
}

impl From<bool> for skc_bool {
    #[inline]
    fn from(value: bool) -> Self {
        Self::new(value)
    }
}

impl From<skc_bool> for bool {
    #[inline]
    fn from(value: skc_bool) -> Self {
        value.get()
    }
}

impl PartialEq for skc_bool {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl Eq for skc_bool {}

impl Hash for skc_bool {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.get().hash(state);
    }
}

impl fmt::Debug for skc_bool {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}
