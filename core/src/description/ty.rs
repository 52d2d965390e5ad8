//! The description of one type, and the link from one description to another.

use core::any::TypeId;
use core::marker::PhantomData;
use core::ops::Deref;

use super::{Enum, Item, Newtype, Record, Scalar, mix};
use crate::Shared;

/// Everything that skc knows about a type.
#[derive(Clone, Copy)]
pub struct Type {
    pub id: TypeId,
    pub summary: Summary,
    pub kind: Kind,
}

#[derive(Clone, Copy)]
pub enum Kind {
    Scalar(Scalar),
    /// An element type and a width. Width 3 stores four lanes.
    Vector(Scalar, usize),
    /// C's `bool`. In Rust it is `bool` if the type needs validation, and otherwise `skc_bool`.
    Bool,
    Array(Link, usize),
    /// `PhantomData`, which C never sees.
    Marker,
    Record(Record),
    Enum(Enum),
    Newtype(Newtype),
}

/// What const code needs to know of a type, since it cannot follow a [`Link`].
#[derive(Clone, Copy)]
pub struct Summary {
    pub size: usize,
    /// The alignment on a device.
    pub align: usize,
    /// The alignment in Rust, which is lower for 64-bit scalars on some 32-bit hosts.
    pub(super) host_align: usize,
    /// A hash of the C names, the kinds and the layout. Docs and Rust paths are not part of it.
    pub fingerprint: u64,
    pub(super) holds: u8,
}

/// The bits of [`Summary::holds`]: what a type holds, at any depth.
pub(super) mod holds {
    pub(crate) const PADDING: u8 = 1;
    /// A `bool` or an enum.
    pub(crate) const INVALID_BITS: u8 = 2;
    pub(crate) const DOUBLE: u8 = 4;
    pub(crate) const FLEXIBLE_TAIL: u8 = 8;
    pub(crate) const ATOMIC: u8 = 16;
    /// An `skc_bool` outside any union.
    pub(crate) const LOOSE_BOOL: u8 = 32;
    /// An instance with a phantom [`GenericArgument`](crate::description::GenericArgument).
    pub(crate) const PHANTOM: u8 = 64;
}

impl Summary {
    pub(super) const fn has_phantom(&self) -> bool {
        self.holds & holds::PHANTOM != 0
    }
}

impl Type {
    pub(crate) const BOOL: Self = Self::new::<bool>(Kind::Bool, 1, 0xb001, holds::INVALID_BITS);
    pub const MARKER: Self = Self::new::<PhantomData<()>>(Kind::Marker, 1, 0, 0);

    pub(super) const fn new<T: 'static>(
        kind: Kind,
        align: usize,
        fingerprint: u64,
        holds: u8,
    ) -> Self {
        let summary = Summary {
            size: size_of::<T>(),
            align,
            host_align: align_of::<T>(),
            fingerprint,
            holds,
        };
        Self { id: const { TypeId::of::<T>() }, summary, kind }
    }

    pub const fn scalar<T: 'static>(scalar: Scalar) -> Self {
        Self::built_in::<T>(Kind::Scalar(scalar), scalar, 1)
    }

    pub const fn vector<T: 'static>(scalar: Scalar, width: usize) -> Self {
        Self::built_in::<T>(Kind::Vector(scalar, width), scalar, width)
    }

    const fn built_in<T: 'static>(kind: Kind, scalar: Scalar, width: usize) -> Self {
        let size = scalar.size() * width.next_power_of_two();
        assert!(size_of::<T>() == size);
        let holds = if matches!(scalar, Scalar::Double) { holds::DOUBLE } else { 0 };
        Self::new::<T>(kind, size, mix(mix(1, scalar as u64), width as u64), holds)
    }

    /// A byte that is `bool` in C and takes any value in Rust.
    pub const fn unchecked_bool<T: 'static>() -> Self {
        Self::new::<T>(Kind::Bool, 1, Self::BOOL.summary.fingerprint, holds::LOOSE_BOOL)
    }

    pub(crate) const fn array<T: Shared, const N: usize>() -> Self {
        assert!(!T::TYPE.has_flexible_tail(), "C has no arrays of a struct with a flexible array");
        let element = Link::to::<T>();
        let Summary { align, fingerprint, holds, .. } = element.summary;
        Self::new::<[T; N]>(Kind::Array(element, N), align, mix(fingerprint, N as u64), holds)
    }

    pub const fn size(&self) -> usize {
        self.summary.size
    }

    pub const fn align(&self) -> usize {
        self.summary.align
    }

    pub const fn has_padding(&self) -> bool {
        self.summary.holds & holds::PADDING != 0
    }

    /// Whether some bytes are not a value of the type.
    pub const fn needs_validation(&self) -> bool {
        self.summary.holds & holds::INVALID_BITS != 0
    }

    /// Whether it has an `skc_bool`, outside any union. Rust lets that be any byte, and C does not.
    pub const fn has_loose_bools(&self) -> bool {
        self.summary.holds & holds::LOOSE_BOOL != 0
    }

    pub const fn needs_fp64(&self) -> bool {
        self.summary.holds & holds::DOUBLE != 0
    }

    pub const fn has_flexible_tail(&self) -> bool {
        self.summary.holds & holds::FLEXIBLE_TAIL != 0
    }

    /// Whether it is one of the `skc_atomic_*` types, or has one inside.
    pub const fn holds_atomic(&self) -> bool {
        self.summary.holds & holds::ATOMIC != 0
    }

    /// The names and docs of a type that a header has to define.
    pub const fn item(&self) -> Option<&Item> {
        match &self.kind {
            Kind::Record(Record { item, .. })
            | Kind::Enum(Enum { item, .. })
            | Kind::Newtype(Newtype { item, pointee: None, .. }) => Some(item),
            _ => None,
        }
    }
}

/// Leads to another type's description.
///
/// It holds a function, because rustc lowers a reference to a constant again at each mention,
/// which takes time exponential in the depth of a graph whose types are shared.
#[derive(Clone, Copy)]
pub struct Link {
    follow: fn() -> &'static Type,
    pub(super) summary: Summary,
}

impl Link {
    pub const fn to<T: Shared>() -> Self {
        fn follow<T: Shared>() -> &'static Type {
            const { &T::TYPE }
        }
        const { Self { follow: follow::<T>, summary: T::TYPE.summary } }
    }

    /// Takes a hash of how the user wrote the type, which is all that can show a phantom argument.
    pub const fn spelled(mut self, spelling: u64) -> Self {
        if self.summary.has_phantom() {
            self.summary.fingerprint = mix(self.summary.fingerprint, spelling);
        }
        self
    }

    /// As for the type, without following the link.
    pub const fn has_loose_bools(&self) -> bool {
        self.summary.holds & holds::LOOSE_BOOL != 0
    }

    #[inline]
    pub fn get(&self) -> &'static Type {
        (self.follow)()
    }
}

impl Deref for Link {
    type Target = Type;

    #[inline]
    fn deref(&self) -> &Type {
        self.get()
    }
}
