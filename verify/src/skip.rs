//! What a verification left unchecked, and why.

use std::fmt;

use crate::Check;

/// Something that was not checked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Skip {
    /// The C name of the type, the constant or the kernel.
    pub item: String,
    /// The check that it went without, or `None` if it had none at all.
    pub check: Option<Check>,
    /// Why.
    pub reason: SkipReason,
}

/// Why something was not checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SkipReason {
    /// It holds a `double`, and the device has none.
    NoFp64,
    /// skc passes this type in buffers only.
    NotAllowed,
    /// It exceeds that kind of memory, or the limit of `verify`.
    TooLarge,
    /// The device cannot align that kind of memory as the type needs.
    OverAligned,
    /// This version of the driver is known to get it wrong.
    DriverBug,
    /// Sizes differ, so passing values could crash.
    NotRun,
    /// The C that is kept by hand has no constant of this name.
    NotInC,
    /// C cannot tell whether a union has further members that fit inside it.
    UnionMembers,
    /// Kernels, and the values of halves, are not compared with C that is kept by hand.
    NotCompared,
    /// It is a flexible array, which NVRTC does not have. The struct's other fields are checked.
    NoFlexibleArrays,
}

impl SkipReason {
    /// What the word of `Display` means.
    pub(crate) fn meaning(self) -> &'static str {
        match self {
            Self::NoFp64 => "it holds a double, which this device lacks",
            Self::NotAllowed => {
                "skc passes this type in buffers only, as some drivers refuse or corrupt it by value"
            }
            Self::TooLarge => "it exceeds that memory, or the limit of verify",
            Self::OverAligned => {
                "this device cannot align that memory so, and skc refuses to use it"
            }
            Self::DriverBug => {
                "this driver is known to get that wrong for such a type; avoid it here"
            }
            Self::NotRun => "nothing is passed by value while sizes differ",
            Self::NotInC => {
                "the C has no constant of that name; if it has another, use `#[skc(name)]`"
            }
            Self::UnionMembers => {
                "C cannot tell whether a union has further members that fit inside it"
            }
            Self::NotCompared => "kernels and the values of halves are not compared",
            Self::NoFlexibleArrays => {
                "NVRTC has no flexible arrays, and sees only the other fields"
            }
        }
    }
}

impl fmt::Display for SkipReason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::NoFp64 => "no fp64",
            Self::NotAllowed => "not allowed",
            Self::TooLarge => "too large",
            Self::OverAligned => "unaligned",
            Self::DriverBug => "driver bug",
            Self::NotRun => "not run",
            Self::NotInC => "not in C",
            Self::UnionMembers => "union members",
            Self::NotCompared => "not compared",
            Self::NoFlexibleArrays => "flexible",
        })
    }
}
