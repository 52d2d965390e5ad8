//! Other crates' types, each behind the feature of its name.

#[cfg(feature = "glam")]
mod glam;
#[cfg(feature = "half")]
mod half;
#[cfg(feature = "mint")]
mod mint;
#[cfg(feature = "serde")]
mod serde;
