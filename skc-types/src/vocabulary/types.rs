//! The scalar aliases and the 55 vector structs.

use core::fmt;
use core::hash::{Hash, Hasher};
use core::ops::{Index, IndexMut};

use bytemuck::{Pod, Zeroable};

use super::half::skc_half;
use super::vector::{self, Vector};
use crate::__private::{Scalar, Type};
use crate::Shared;

/// The struct for one width, and the constructors that have to name its fields.
macro_rules! structure {
    ($(#[$attribute:meta])* $name:ident: [$lane:ident; 2]) => {
        structure!($(#[$attribute])* $name: [$lane; 2] x y);
    };
    ($(#[$attribute:meta])* $name:ident: [$lane:ident; 3]) => {
        structure! {
            $(#[$attribute])*
            ///
            /// It stores a fourth lane, which is copied but never compared, hashed or shown.
            /// Constructors, operators and conversions set it to zero.
            $name: [$lane; 3] x y z; unused
        }
    };
    ($(#[$attribute:meta])* $name:ident: [$lane:ident; 4]) => {
        structure!($(#[$attribute])* $name: [$lane; 4] x y z w);
    };
    ($(#[$attribute:meta])* $name:ident: [$lane:ident; $width:tt]) => {
        $(#[$attribute])*
        pub struct $name {
            /// The lanes: OpenCL's `.s5` is `.s[5]`.
            pub s: [$lane; $width],
        }

        impl $name {
            /// The vector with these lanes.
            #[inline]
            pub const fn from_array(s: [$lane; $width]) -> Self {
                Self { s }
            }

            /// The lanes, in order.
            #[inline]
            pub const fn to_array(self) -> [$lane; $width] {
                self.s
            }
        }
    };
    ($(#[$attribute:meta])* $name:ident: [$lane:ident; $width:tt] $($field:ident)+ $(; $unused:ident)?) => {
        $(#[$attribute])*
        pub struct $name {
            $(#[allow(missing_docs)] pub $field: $lane,)+
            $($unused: [u8; size_of::<$lane>()],)?
        }

        impl $name {
            /// The vector with these lanes.
            #[inline]
            pub const fn new($($field: $lane),+) -> Self {
                Self { $($field,)+ $($unused: [0; _])? }
            }

            /// The vector with these lanes.
            #[inline]
            pub const fn from_array([$($field),+]: [$lane; $width]) -> Self {
                Self::new($($field),+)
            }

            /// The lanes, in order.
            #[inline]
            pub const fn to_array(self) -> [$lane; $width] {
                [$(self.$field),+]
            }
        }
    };
}

macro_rules! define {
    (scalar half $($rest:tt)*) => {};
    (scalar $family:ident $name:ident: $rust:ident, $opencl:literal) => {
        #[doc = concat!("OpenCL's `", $opencl, "`.")]
        pub type $name = $rust;
    };
    (
        vector $family:ident $name:ident: [$lane:ident; $width:tt], $opencl:literal, $scalar:ident,
        align $align:tt, halves $halves:ident
    ) => {
        structure! {
            #[doc = concat!("OpenCL's `", $opencl, "`: ", $align, " bytes, aligned to its size.")]
            #[derive(Clone, Copy)]
            #[repr(C, align($align))]
            $name: [$lane; $width]
        }

        impl $name {
            /// The vector with this value in every lane.
            #[inline]
            pub const fn splat(lane: $lane) -> Self {
                Self::from_array([lane; $width])
            }
        }

        // SAFETY: every lane is a number, for which zero bytes are a value.
        unsafe impl Zeroable for $name {}
        // SAFETY: the stored lanes take any bits, and fill the struct with no padding.
        unsafe impl Pod for $name {}

        // SAFETY: it has OpenCL's lanes, size and alignment, and any bytes are a value.
        unsafe impl Shared for $name {
            const TYPE: Type = Type::vector::<Self>(Scalar::$scalar, $width);
        }

        // SAFETY: the struct is `repr(C)`, and starts with that many lanes of that type.
        unsafe impl Vector<$width> for $name {
            type Lane = $lane;
            type Halved = $halves;
        }

        impl Default for $name {
            #[inline]
            fn default() -> Self {
                Zeroable::zeroed()
            }
        }

        impl PartialEq for $name {
            #[inline]
            fn eq(&self, other: &Self) -> bool {
                vector::equal(self, other)
            }
        }

        impl fmt::Debug for $name {
            #[inline]
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                vector::debug(stringify!($name), self, f)
            }
        }

        impl Index<usize> for $name {
            type Output = $lane;

            #[inline]
            #[track_caller]
            fn index(&self, lane: usize) -> &$lane {
                &self.as_array()[lane]
            }
        }

        impl IndexMut<usize> for $name {
            #[inline]
            #[track_caller]
            fn index_mut(&mut self, lane: usize) -> &mut $lane {
                &mut self.as_array_mut()[lane]
            }
        }

        impl From<$lane> for $name {
            #[inline]
            fn from(lane: $lane) -> Self {
                Self::splat(lane)
            }
        }

        impl From<[$lane; $width]> for $name {
            #[inline]
            fn from(lanes: [$lane; $width]) -> Self {
                Self::from_array(lanes)
            }
        }

        impl From<$name> for [$lane; $width] {
            #[inline]
            fn from(vector: $name) -> Self {
                vector.to_array()
            }
        }

        hash!($family $name);
    };
}

macro_rules! hash {
    (integer $name:ident) => {
        impl Eq for $name {}

        impl Hash for $name {
            #[inline]
            fn hash<H: Hasher>(&self, state: &mut H) {
                Hash::hash_slice(self.as_array(), state);
            }
        }
    };
    ($float:ident $name:ident) => {};
}

skc_derive::vocabulary!(define);
