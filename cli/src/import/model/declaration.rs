//! Where declarations stand in their files.

use std::ops::Range;

use crate::import::formula::Id;

/// Something that stands at the top level of a file, or inside a type there.
pub(crate) struct Declaration {
    pub(crate) file: usize,
    pub(crate) bytes: Range<usize>,
    pub(crate) what: Declared,
    /// Whether it starts and ends in the file that has its name.
    pub(crate) is_in_one_file: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Declared {
    /// An item, or the typedef that names one.
    Item(Id),
    /// The definition of a type that has a tag.
    Tagged(Id),
    /// An enum without a name.
    Enumerators,
    /// A function, or anything else that stays in C.
    Other,
}

impl Declared {
    pub(crate) fn id(self) -> Option<Id> {
        if let Self::Item(id) | Self::Tagged(id) = self { Some(id) } else { None }
    }
}
