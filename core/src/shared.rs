//! The trait that ties a Rust type to its description, and the language's own types that have it.

use core::marker::PhantomData;

use crate::description::{Scalar, Type};

/// A type that has the same layout in Rust and on every device, whether OpenCL or CUDA runs it.
///
/// The `skc_*` types, `bool` and arrays have it. Your own types derive it.
///
/// A device can write any bytes. Those of a `bool` or an enum are checked on read-back; any other
/// field takes what it is given, so soundness must not rest on an invariant of a `Shared` type.
///
/// # Safety
///
/// Do not implement it by hand. The description must match the type's layout and its valid values.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be shared with a device",
    label = "this type has no counterpart in a kernel",
    note = "for a type of your own, add `#[derive(Clone, Copy, Shared)]` and a `repr`",
    note = "for a `Vec`, a `String` or a slice, use an array; for a tuple, a struct; for a reference, an index",
    note = "to keep an item of a `#[module]` on the host, mark it `#[skc(skip)]`"
)]
pub unsafe trait Shared: Copy + 'static {
    #[doc(hidden)]
    const TYPE: Type;
}

macro_rules! scalars {
    ($($rust:ty => $scalar:ident,)*) => {$(
        // SAFETY: OpenCL fixes the size and the encoding of each scalar, and they are Rust's.
        unsafe impl Shared for $rust {
            const TYPE: Type = Type::scalar::<Self>(Scalar::$scalar);
        }
    )*};
}

scalars! {
    i8 => Char, u8 => Uchar, i16 => Short, u16 => Ushort, i32 => Int, u32 => Uint,
    i64 => Long, u64 => Ulong, f32 => Float, f64 => Double,
}

// SAFETY: every header asserts that `bool` is one byte, and this description has it validated.
unsafe impl Shared for bool {
    const TYPE: Type = Type::BOOL;
}

// SAFETY: Rust and C both place an array's elements one after another, at their size.
unsafe impl<T: Shared, const N: usize> Shared for [T; N] {
    const TYPE: Type = Type::array::<T, N>();
}

// SAFETY: it has no bytes and an alignment of 1, so leaving it out moves nothing.
unsafe impl<T: ?Sized + 'static> Shared for PhantomData<T> {
    const TYPE: Type = Type::MARKER;
}

/// Gives each common mistake its own message, through a bound that nothing meets.
macro_rules! refuse {
    ($($bound:ident $message:literal: $([$($generics:tt)*] $rust:ty),*;)*) => {$(
        #[diagnostic::on_unimplemented(message = $message, label = "cannot be shared")]
        pub trait $bound<T: ?Sized> {}

        $(
            #[doc(hidden)]
            // SAFETY: the bound never holds. (`for<'a>` defers it from here to each use.)
            unsafe impl<$($generics)*> Shared for $rust where for<'a> [(); 0]: $bound<Self> {
                const TYPE: Type = Type::MARKER;
            }
        )*
    )*};
}

#[cfg(feature = "glam")]
pub(crate) use refuse;

refuse! {
    FixedSize "`{T}` has no fixed size on a device; use `skc_uint` or `skc_ulong`": [] usize;
    FixedSignedSize "`{T}` has no fixed size on a device; use `skc_int` or `skc_long`": [] isize;
    NotUnicode "a device has no `char` like Rust's; use `skc_uchar` for a byte or `skc_uint` for a code point": [] char;
    AtMost64Bits "a device has no `{T}`; use `skc_ulong2` or `[skc_ulong; 2]`": [] u128, [] i128;
    NotUnit "C has no `()`; remove it, or use `PhantomData<()>`, which is left out": [] ();
    NotPointer "`{T}` is a host address, which means nothing on a device; use an index, `&mut [T]` for a kernel's buffer, or `DeviceAddress<T>` for a CUDA pointer":
        [T: ?Sized + 'static] *const T, [T: ?Sized + 'static] *mut T;
}
