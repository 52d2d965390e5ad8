//! The options that there are, and where each of them may stand.

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Key {
    Anonymous,
    Bare,
    Bitflags,
    Bits,
    CEnum,
    Const,
    Crate,
    Enumerator,
    Flexible,
    Instances,
    Name,
    Padding,
    Pod,
    Prefix,
    Skip,
    Tag,
    TagOnly,
    Unsuffixed,
    Volatile,
}

use Key::*;

impl Key {
    /// How the user writes it.
    pub(super) fn word(self) -> &'static str {
        match self {
            Anonymous => "anonymous",
            Bare => "bare",
            Bitflags => "bitflags",
            Bits => "bits",
            CEnum => "c_enum",
            Const => "const",
            Crate => "crate",
            Enumerator => "enumerator",
            Flexible => "flexible",
            Instances => "instances",
            Name => "name",
            Padding => "padding",
            Pod => "pod",
            Prefix => "prefix",
            Skip => "skip",
            Tag => "tag",
            TagOnly => "tag_only",
            Unsuffixed => "unsuffixed",
            Volatile => "volatile",
        }
    }
}

/// Something that can have options: what an error calls it, and the options that it takes.
#[derive(Clone, Copy)]
pub(crate) struct Place(pub(super) &'static str, pub(super) &'static [Key]);

pub(crate) const STRUCT: Place = Place("a struct", &[Name, Tag, TagOnly, Pod, Crate]);
pub(crate) const UNION: Place = Place("a union", STRUCT.1);
pub(crate) const ENUM: Place = Place("an enum", &[Name, Prefix, Crate]);
pub(crate) const NEWTYPE: Place = Place(
    "a `repr(transparent)` struct",
    &[Name, Prefix, Pod, Bits, Bitflags, CEnum, Tag, TagOnly, Crate],
);
pub(crate) const VARIANT: Place = Place("a variant", &[Name]);
pub(crate) const FIELD: Place = Place("a field", &[Name, Anonymous, Volatile, Flexible, Padding]);
pub(crate) const MEMBER: Place =
    Place("a field of a union or an enum", &[Name, Anonymous, Volatile]);
pub(crate) const WRAPPED: Place = Place("the field of a `repr(transparent)` struct", &[]);

pub(crate) const MODULE: Place = Place("a module", &[Prefix, Crate]);
/// What `#[module]` reads of a type's options. The derive reads the rest, and reports mistakes.
pub(crate) const TYPE_IN_MODULE: Place = Place("a type", &[Name, Prefix, CEnum, Crate, Skip]);
pub(crate) const ALIAS: Place = Place("an alias", &[Name, Tag, TagOnly, Skip]);
pub(crate) const GENERIC_ALIAS: Place = Place("a generic alias", &[Name, TagOnly, Skip]);
pub(crate) const TRAIT: Place = Place("a trait", &[Instances, Skip]);
pub(crate) const CONSTANT: Place = Place("a constant", &[Name, Enumerator, Unsuffixed, Skip]);
pub(crate) const ENUMERATOR: Place = Place("a constant of a `c_enum`", &[Name, Skip]);
pub(crate) const OTHER_ITEM: Place = Place("this item", &[Skip]);
pub(crate) const UNEXPORTED: Place = Place("an item that is private or generic", &[Skip]);
pub(crate) const EXTERN_BLOCK: Place = Place("an `extern` block", &[]);
pub(crate) const KERNEL: Place = Place("a kernel", &[Name]);
pub(crate) const PARAMETER: Place = Place("a parameter", &[Name, Volatile, Const, Bare]);
