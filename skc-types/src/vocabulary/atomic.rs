//! OpenCL 2's atomic types. They are plain numbers on the host, which holds only copies of them.

use bytemuck::{Pod, Zeroable};

use crate::__private::Type;
use crate::Shared;

macro_rules! atomics {
    ($($name:ident($scalar:ty) $c:literal $(, $derive:ident)*;)*) => {$(
        #[doc = concat!("OpenCL's `", $c, "`, for buffers, local memory and the fields of structs.")]
        ///
        /// A compiler without that type sees the plain scalar, as host C does.
        #[derive(Clone, Copy, Debug, Default, PartialEq $(, $derive)*)]
        #[repr(transparent)]
        pub struct $name(pub $scalar);

        // SAFETY: it is its scalar.
        unsafe impl Zeroable for $name {}
        // SAFETY: it is its scalar.
        unsafe impl Pod for $name {}

        // SAFETY: it is its scalar, and each header asserts that the C type has that layout.
        unsafe impl Shared for $name {
            const TYPE: Type = Type::atomic::<Self, $scalar>(stringify!($name));
        }
    )*};
}

atomics! {
    skc_atomic_int(i32) "atomic_int", Eq;
    skc_atomic_uint(u32) "atomic_uint", Eq;
    skc_atomic_long(i64) "atomic_long", Eq;
    skc_atomic_ulong(u64) "atomic_ulong", Eq;
    skc_atomic_float(f32) "atomic_float";
    skc_atomic_double(f64) "atomic_double";
    skc_atomic_flag(i32) "atomic_flag", Eq;
}
