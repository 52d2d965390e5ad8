//! Enums, with and without data.

use super::message::fail;
use super::record::{Totals, compare_size};
use super::ty::holds;
use super::{Field, Item, Kind, Link, Placement, Repr, Scalar, Type, mix};
use crate::Shared;

/// With data, an enum is `struct { tag; union { struct { fields }; ... }; }`, as in `repr(C, u32)`.
#[derive(Clone, Copy)]
pub struct Enum {
    pub item: Item,
    /// The type of the tag, which is at offset 0.
    pub tag: Scalar,
    pub tag_type: Link,
    pub variants: &'static [Variant],
    pub has_data: bool,
    /// The offset of the union.
    pub data_offset: usize,
    /// The `N` of `align(N)`, or 1.
    pub align: usize,
}

#[derive(Clone, Copy)]
pub struct Variant {
    /// The Rust name, which is also that of its member of the union.
    pub name: &'static str,
    /// The C name of its tag value.
    pub constant: &'static str,
    pub docs: &'static str,
    pub value: i128,
    fields: &'static [Field],
}

impl Variant {
    pub const fn new(name: &'static str, constant: &'static str, value: i128) -> Self {
        Self { name, constant, docs: "", value, fields: &[] }
    }

    pub const fn docs(self, docs: &'static str) -> Self {
        Self { docs, ..self }
    }

    pub const fn holding(self, fields: &'static [Field]) -> Self {
        Self { fields, ..self }
    }

    /// Each field that C sees, with its offset from [`Enum::data_offset`].
    pub fn fields(&self) -> impl Iterator<Item = (usize, &'static Field)> + use<> {
        Repr::STRUCT.place(self.fields)
    }
}

impl Type {
    #[track_caller]
    pub const fn enumeration<T: 'static, Tag: Shared>(
        item: Item,
        align: usize,
        variants: &'static [Variant],
    ) -> Self {
        let Kind::Scalar(tag) = Tag::TYPE.kind else { unreachable!() };
        let tag_type = Link::to::<Tag>();
        let mut fingerprint = mix(item.hash, tag_type.summary.fingerprint);
        let mut all = holds::INVALID_BITS | item.holds;
        let mut data = Placement::new(Repr::UNION);
        let mut host_align = 1;
        let mut rest = variants;
        while let [variant, tail @ ..] = rest {
            fingerprint = mix(fingerprint, variant.value as u64);
            if !variant.fields.is_empty() {
                let totals = Totals::of(&item, Repr::STRUCT, variant.fields);
                data.place(totals.placement.size(), totals.placement.align());
                fingerprint = mix(fingerprint, totals.fingerprint);
                all |= totals.holds;
                host_align = widest_on_host(variant.fields, host_align);
            }
            rest = tail;
        }

        let mut whole = Placement::new(Repr::STRUCT.aligned(align));
        whole.place(tag.size(), tag.size());
        let data_offset = whole.place(data.size(), data.align());
        if data_offset != tag.size().next_multiple_of(host_align) {
            let remedy = "` less than a device does; use `#[repr(C, u64)]`";
            fail(&["this host aligns the data of `", item.rust_name, remedy]);
        }
        compare_size::<T>(&item, &whole);
        let has_data = data.size() > 0;
        if has_data {
            all |= holds::PADDING;
        } else if align > tag.size() {
            fail(&["`", item.rust_name, "` becomes an integer, so it cannot have `repr(align)`"]);
        }
        let kind = Kind::Enum(Enum { item, tag, tag_type, variants, has_data, data_offset, align });
        Self::new::<T>(kind, whole.align(), fingerprint, all)
    }
}

const fn widest_on_host(mut fields: &[Field], mut align: usize) -> usize {
    while let [field, tail @ ..] = fields {
        if field.ty.summary.host_align > align {
            align = field.ty.summary.host_align;
        }
        fields = tail;
    }
    align
}
