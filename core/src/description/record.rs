//! Structs and unions.

use super::message::{Message, fail};
use super::ty::holds;
use super::{Field, Item, Kind, Link, Placement, Type, mix};

#[derive(Clone, Copy)]
pub struct Record {
    pub item: Item,
    pub repr: Repr,
    /// Whether it is one of the `skc_packed_*3` types, which CUDA has built in.
    pub is_packed_vector: bool,
    pub(super) fields: &'static [Field],
}

/// What decides a layout, apart from the members.
#[derive(Clone, Copy)]
pub struct Repr {
    pub is_union: bool,
    /// The cap on each member's alignment: `packed(N)`, or `usize::MAX`.
    pub pack: usize,
    /// The least alignment of the whole: `align(N)`, or 1.
    pub align: usize,
}

impl Repr {
    pub const STRUCT: Self = Self { is_union: false, pack: usize::MAX, align: 1 };
    pub const UNION: Self = Self { is_union: true, ..Self::STRUCT };

    pub const fn packed(self, pack: usize) -> Self {
        Self { pack, ..self }
    }

    pub const fn aligned(self, align: usize) -> Self {
        Self { align, ..self }
    }

    pub const fn is_packed(self) -> bool {
        self.pack != usize::MAX
    }

    /// Each field that C sees, with its offset.
    pub fn place(self, fields: &'static [Field]) -> impl Iterator<Item = (usize, &'static Field)> {
        let mut placement = Placement::new(self);
        let visible = fields.iter().filter(|field| field.ty.summary.size > 0 || field.is_flexible);
        visible.map(move |field| {
            (placement.place(field.ty.summary.size, field.ty.summary.align), field)
        })
    }
}

impl Record {
    /// Each field that C sees, with its offset.
    pub fn fields(&self) -> impl Iterator<Item = (usize, &'static Field)> + use<> {
        self.repr.place(self.fields)
    }
}

/// What a list of fields adds up to: its layout, its fingerprint, and what it holds.
pub(super) struct Totals {
    pub(super) placement: Placement,
    pub(super) fingerprint: u64,
    pub(super) holds: u8,
}

impl Totals {
    /// Fails the build if Rust and a device would place any of the fields differently.
    #[track_caller]
    pub(super) const fn of(item: &Item, repr: Repr, fields: &[Field]) -> Self {
        let mut placement = Placement::new(repr);
        let (mut fingerprint, mut holds, mut used, mut host_differs) =
            (item.hash, item.holds, 0, false);
        let mut rest = fields;
        while let [Field { ty: Link { summary, .. }, .. }, tail @ ..] = rest {
            placement.place(summary.size, summary.align);
            fingerprint = mix(fingerprint, summary.fingerprint);
            holds |= summary.holds;
            used += summary.size;
            host_differs |= summary.host_align != summary.align;
            rest = tail;
        }
        if host_differs {
            compare_with_host(item, repr, fields);
        }
        // Every member of a union has to fill it.
        let layers = if repr.is_union { fields.len() } else { 1 };
        if used != layers * placement.size() {
            holds |= holds::PADDING;
        }
        // In a union, the byte of an `skc_bool` may belong to another member.
        if repr.is_union {
            holds &= !holds::LOOSE_BOOL;
        }

        Self { placement, fingerprint, holds }
    }
}

#[track_caller]
const fn compare_with_host(item: &Item, repr: Repr, mut fields: &[Field]) {
    let (mut device, mut host) = (Placement::new(repr), Placement::new(repr));
    while let [Field { name, ty: Link { summary, .. }, .. }, tail @ ..] = fields {
        let end = device.end();
        let offset = device.place(summary.size, summary.align);
        if offset != host.place(summary.size, summary.host_align) {
            Message::new()
                .text(&["this host aligns `", item.rust_name, ".", name, "` less than a device "])
                .text(&["does; put a field of type `[skc_uchar; "])
                .number(offset - end)
                .text(&["]` before it"])
                .fail();
        }
        fields = tail;
    }
}

/// Fails the build unless `T` is as large in Rust as `placement` makes it on a device.
#[track_caller]
pub(super) const fn compare_size<T>(item: &Item, placement: &Placement) {
    if size_of::<T>() != placement.size() {
        Message::new()
            .text(&["`", item.rust_name, "` is smaller on this host than on a device; "])
            .text(&["add `#[repr(align("])
            .number(placement.align())
            .text(&["))]`"])
            .fail();
    }
}

impl Type {
    #[track_caller]
    pub const fn record<T: 'static>(item: Item, repr: Repr, fields: &'static [Field]) -> Self {
        let Totals { placement, fingerprint, holds } = Totals::of(&item, repr, fields);
        if size_of::<T>() == 0 {
            fail(&["`", item.rust_name, "` has no bytes, which C does not allow; add a field"]);
        }
        if holds & holds::ATOMIC != 0 && repr.is_packed() {
            let remedy = "` holds an atomic, which must be aligned; remove `packed`";
            fail(&["`", item.rust_name, remedy]);
        }
        compare_size::<T>(&item, &placement);
        let kind = Kind::Record(Record { item, repr, is_packed_vector: false, fields });
        Self::new::<T>(kind, placement.align(), fingerprint, holds)
    }
}
