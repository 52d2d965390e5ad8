//! Other crates' types, each behind the feature of its name.

#[cfg(feature = "glam")]
mod glam;
#[cfg(feature = "half")]
mod half;
#[cfg(feature = "mint")]
mod mint;
#[cfg(feature = "serde")]
mod serde;

/// `From` in both directions, between a vector and a type that converts with the same array.
#[cfg(any(feature = "glam", feature = "mint"))]
macro_rules! through_array {
    ($ours:ty, $theirs:ty) => {
        impl From<$theirs> for $ours {
            #[inline]
            fn from(vector: $theirs) -> Self {
                Self::from_array(vector.into())
            }
        }

        impl From<$ours> for $theirs {
            #[inline]
            fn from(vector: $ours) -> Self {
                vector.to_array().into()
            }
        }
    };
}

#[cfg(any(feature = "glam", feature = "mint"))]
use through_array;
