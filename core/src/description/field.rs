//! The fields of structs, unions, variants and newtypes.

use super::message::fail;
use super::ty::holds;
use super::{Kind, Link};
use crate::Shared;

#[derive(Clone, Copy)]
pub struct Field {
    /// The C name.
    pub name: &'static str,
    pub docs: &'static str,
    pub ty: Link,
    pub is_anonymous: bool,
    pub is_volatile: bool,
    pub is_flexible: bool,
    /// Whether C has no such field, and aligns the next one instead.
    pub is_padding: bool,
}

/// An ordinary field. The derive calls this at the field's own span, so that is where a refusal shows.
#[track_caller]
pub const fn field<T: Shared>(name: &'static str) -> Field {
    match const { Field::of::<T>() } {
        (field, None) => Field { name, ..field },
        (_, Some(refusal)) => fail(&["`", name, refusal]),
    }
}

impl Field {
    /// A field with no name yet, and the reason why an ordinary field cannot have this type, if
    /// there is one. Both are worked out once, however many fields have the type.
    const fn of<T: Shared>() -> (Self, Option<&'static str>) {
        let field = Self {
            name: "",
            docs: "",
            ty: Link::to::<T>(),
            is_anonymous: false,
            is_volatile: false,
            is_flexible: false,
            is_padding: false,
        };
        let refusal = if T::TYPE.has_flexible_tail() {
            Some("` ends in a flexible array, so C cannot nest it; give it a buffer of its own")
        } else if T::TYPE.size() == 0 && !matches!(T::TYPE.kind, Kind::Marker) {
            Some(
                "` is an array of no bytes, which C does not have; give it a length, or mark a \
                 last `[T; 0]` as `#[skc(flexible)]`",
            )
        } else {
            None
        };
        (field, refusal)
    }

    #[track_caller]
    pub const fn anonymous<T: Shared>(name: &'static str) -> Self {
        if !matches!(T::TYPE.kind, Kind::Record(_)) {
            fail(&["`", name, "` is not a struct or a union; remove `#[skc(anonymous)]`"]);
        }
        Self { is_anonymous: true, ..field::<T>(name) }
    }

    #[track_caller]
    pub const fn flexible<T: Shared>(name: &'static str) -> Self {
        let is_empty_array =
            matches!(T::TYPE.kind, Kind::Array(element, 0) if element.summary.size > 0);
        if !is_empty_array || T::TYPE.has_flexible_tail() {
            fail(&["`", name, "` is flexible, so it must be `[T; 0]` with a `T` of fixed size"]);
        }
        let mut field = Self { name, is_flexible: true, ..Self::of::<T>().0 };
        field.ty.summary.holds |= holds::FLEXIBLE_TAIL;
        field
    }

    #[track_caller]
    pub const fn in_union(self) -> Self {
        if self.ty.summary.holds & holds::INVALID_BITS != 0 {
            fail(&[
                "`",
                self.name,
                "` holds a `bool` or an enum, but a union member must accept any bits; use \
                 `skc_bool`, or a `repr(transparent)` newtype with constants",
            ]);
        }
        self
    }

    pub const fn spelled(self, spelling: u64) -> Self {
        Self { ty: self.ty.spelled(spelling), ..self }
    }

    pub const fn padding(self) -> Self {
        Self { is_padding: true, ..self }
    }

    pub const fn volatile(self) -> Self {
        Self { is_volatile: true, ..self }
    }

    pub const fn docs(self, docs: &'static str) -> Self {
        Self { docs, ..self }
    }
}
