//! One difference between Rust and a device.

use std::fmt;

/// What was compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Check {
    /// Whether a type or a field exists on both sides.
    Presence,
    /// The size of a type or a field.
    Size,
    /// The alignment of a type.
    Alignment,
    /// The offset of a field.
    Offset,
    /// The type of a field.
    Type,
    /// A constant, an enum's variant, or the result of a bit-field's function.
    Value,
    /// A lane's value after a trip through global memory.
    Global,
    /// The same through constant memory.
    Constant,
    /// The same through local memory.
    Local,
    /// The same as a kernel's argument.
    ByValue,
}

impl Check {
    /// The table's columns. `Size` stands for all that is not a trip.
    pub(crate) const OF_TYPES: [Self; 5] =
        [Self::Size, Self::Global, Self::Constant, Self::Local, Self::ByValue];

    pub(crate) fn column(self) -> Self {
        if Self::OF_TYPES.contains(&self) { self } else { Self::Size }
    }

    pub(crate) fn heading(self) -> &'static str {
        match self {
            Self::Global => "global",
            Self::Constant => "constant",
            Self::Local => "local",
            Self::ByValue => "by value",
            _ => "layout",
        }
    }
}

/// One thing that Rust and the device disagree about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mismatch {
    /// The C name of the type or the constant.
    pub item: String,
    /// The place in it, such as `.mass`, or `[2].links[0]` in the third element of a trip.
    pub field: String,
    /// What was compared.
    pub check: Check,
    /// What Rust has.
    pub expected: String,
    /// What the device has.
    pub found: String,
}

impl Mismatch {
    pub(crate) fn new(
        item: &str,
        field: &str,
        check: Check,
        expected: impl ToString,
        found: impl ToString,
    ) -> Self {
        Self {
            item: item.into(),
            field: field.into(),
            check,
            expected: expected.to_string(),
            found: found.to_string(),
        }
    }
}

impl fmt::Display for Mismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { item, field, check, expected, found } = self;
        let what = match check {
            Check::Presence => {
                return write!(f, "{item}{field}: {expected} in Rust, but {found} in C");
            }
            Check::Size => "size",
            Check::Alignment => "alignment",
            Check::Offset => "offset",
            Check::Type => "type",
            Check::Value => "value",
            trip => {
                return write!(
                    f,
                    "{item}{field}: expected {expected}, got {found} ({})",
                    trip.heading()
                );
            }
        };
        write!(f, "{item}{field}: {what} {expected} in Rust, {found} on the device")
    }
}
