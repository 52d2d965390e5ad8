//! A vector is serialised as the array of its lanes, a half as an `f32`, and `skc_bool` as a `bool`.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::vocabulary::everyday::*;
use crate::vocabulary::packed::packed_vectors;

macro_rules! stand_in {
    ($name:ident as $plain:ty, $from_plain:path) => {
        impl Serialize for $name {
            #[inline]
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                <$plain>::from(*self).serialize(serializer)
            }
        }

        impl<'de> Deserialize<'de> for $name {
            #[inline]
            fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                <$plain>::deserialize(deserializer).map($from_plain)
            }
        }
    };
}

macro_rules! vectors {
    (scalar $($rest:tt)*) => {};
    (vector $family:ident $name:ident: $array:ty, $($rest:tt)*) => {
        stand_in!($name as $array, Self::from_array);
    };
}

macro_rules! packed {
    ($name:ident: $lane:ident, $($rest:tt)*) => {
        stand_in!($name as [$lane; 3], Self::from_array);
    };
}

stand_in!(skc_bool as bool, Self::new);
stand_in!(skc_half as f32, Self::from_f32);
skc_derive::vocabulary!(vectors);
packed_vectors!(packed);
