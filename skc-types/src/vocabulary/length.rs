//! The error for a slice of the wrong length.

use core::{error, fmt};

/// A slice was longer or shorter than what it had to match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrongLength {
    /// The length that was needed.
    pub expected: usize,
    /// The slice's length.
    pub found: usize,
}

impl WrongLength {
    #[inline]
    pub(super) fn check(expected: usize, found: usize) -> Result<(), Self> {
        if expected == found { Ok(()) } else { Err(Self { expected, found }) }
    }
}

impl fmt::Display for WrongLength {
    #[inline]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected a slice of length {}, but its length is {}", self.expected, self.found)
    }
}

impl error::Error for WrongLength {}
