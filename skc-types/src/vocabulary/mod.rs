//! The `skc_*` types.

/// The part of the vocabulary that belongs in the prelude.
pub(crate) mod everyday {}
