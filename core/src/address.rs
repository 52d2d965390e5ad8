//! [`DeviceAddress`].

use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

use crate::Shared;
use crate::description::Type;

/// The address of a `T` in a device's memory, for a field of a shared type.
///
/// CUDA and HIP see a `T*`. OpenCL C and host C see a `skc_ulong`, since OpenCL's buffers have no
/// addresses. It is 8 bytes everywhere.
///
/// It is only a number. It does not keep the memory alive, and the host cannot read through it. Whoever
/// launches a kernel vouches for the addresses that the kernel follows.
///
/// A type cannot hold the address of its own kind, because its description would contain itself. Link
/// the nodes of a list or a tree by their indices.
#[repr(transparent)]
pub struct DeviceAddress<T>(u64, PhantomData<fn() -> T>);

impl<T> DeviceAddress<T> {
    /// The null pointer, which is also the default.
    pub const NULL: Self = Self::from_raw(0);

    /// The address that a driver gives as a number, such as a `CUdeviceptr`.
    pub const fn from_raw(address: u64) -> Self {
        Self(address, PhantomData)
    }

    /// The address as a number.
    pub const fn to_raw(self) -> u64 {
        self.0
    }

    /// Whether it is [`NULL`](Self::NULL).
    pub const fn is_null(self) -> bool {
        self.0 == 0
    }
}

// SAFETY: it is a `u64`, and each header asserts the layout of the structs that hold one.
unsafe impl<T: Shared> Shared for DeviceAddress<T> {
    const TYPE: Type = Type::address::<T>();
}

// A derive would ask each of these of `T` too.

impl<T> Clone for DeviceAddress<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for DeviceAddress<T> {}

impl<T> Default for DeviceAddress<T> {
    fn default() -> Self {
        Self::NULL
    }
}

impl<T> PartialEq for DeviceAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<T> Eq for DeviceAddress<T> {}

impl<T> Hash for DeviceAddress<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.hash(state);
    }
}

impl<T> fmt::Debug for DeviceAddress<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "DeviceAddress({:#x})", self.0)
    }
}
