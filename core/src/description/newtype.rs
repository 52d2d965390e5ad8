//! `repr(transparent)` structs, which become typedefs.

use super::message::fail;
use super::ty::holds;
use super::{BitField, Field, Flag, Item, Kind, Link, Type, field, mix, mix_text};
use crate::{DeviceAddress, Shared};

#[derive(Clone, Copy)]
pub struct Newtype {
    pub item: Item,
    /// The one field that has bytes.
    pub field: Field,
    /// What the names of its bit-field macros and flags start with.
    pub prefix: &'static str,
    pub bit_fields: &'static [BitField],
    /// For an `skc_atomic_*` type, the name that OpenCL C 2.0 has for it.
    pub atomic: Option<&'static str>,
    /// For a `DeviceAddress`, what it points to. Its field is then a `u64`.
    pub pointee: Option<Link>,
    /// Whether C has it as an `enum`. Its flags are then the enumerators.
    pub is_c_enum: bool,
    /// Gives the flag at an index.
    pub(super) flags: Option<fn(usize) -> Option<Flag>>,
}

impl Newtype {
    /// The flags of a `bitflags` type that have names, or the enumerators of a C enum.
    pub fn flags(&self) -> impl Iterator<Item = Flag> + use<> {
        let flag_at = self.flags;
        (0..).map_while(move |index| flag_at?(index)).filter(|flag| !flag.name.is_empty())
    }
}

impl Type {
    #[track_caller]
    pub const fn newtype<T: 'static>(item: Item, prefix: &'static str, fields: &[Field]) -> Self {
        let field = match fields {
            [] => {
                fail(&["`", item.rust_name, "` has no bytes, which C does not allow; add a field"])
            }
            [field, ..] if field.ty.summary.size > 0 => *field,
            [_, rest @ ..] => return Self::newtype::<T>(item, prefix, rest),
        };
        let summary = field.ty.summary;
        let kind = Kind::Newtype(Newtype {
            item,
            field,
            prefix,
            bit_fields: &[],
            atomic: None,
            pointee: None,
            is_c_enum: false,
            flags: None,
        });
        let fingerprint = mix(item.hash, summary.fingerprint);
        Self::new::<T>(kind, summary.align, fingerprint, summary.holds | item.holds)
    }

    /// One of the `skc_atomic_*` types, which wraps a `Number`.
    pub const fn atomic<T: 'static, Number: Shared>(name: &'static str) -> Self {
        let item = Item::new("skc_types", name, mix_text(0, name));
        let mut ty = Self::newtype::<T>(item, "", &[field::<Number>("_0")]);
        ty.as_newtype().atomic = Some(name.split_at("skc_".len()).1);
        ty.summary.holds |= holds::ATOMIC;
        ty
    }

    pub(crate) const fn address<T: Shared>() -> Self {
        let hash = mix(0xadd7e55, T::TYPE.summary.fingerprint);
        let item = Item::new("skc_types", "DeviceAddress", hash);
        let mut ty = Self::newtype::<DeviceAddress<T>>(item, "", &[field::<u64>("_0")]);
        ty.as_newtype().pointee = Some(Link::to::<T>());
        ty.summary.holds |= T::TYPE.summary.holds & holds::PHANTOM;
        ty
    }

    pub const fn bit_fields(mut self, bit_fields: &'static [BitField]) -> Self {
        self.as_newtype().bit_fields = bit_fields;
        let mut rest = bit_fields;
        while let [field, tail @ ..] = rest {
            let shape = mix(field.ty.summary.fingerprint, field.width as u64);
            self.summary.fingerprint = mix(self.summary.fingerprint, shape);
            rest = tail;
        }
        self
    }

    /// The newtype that is being described. The derive takes its options on no other kind.
    pub(super) const fn as_newtype(&mut self) -> &mut Newtype {
        let Kind::Newtype(newtype) = &mut self.kind else { unreachable!() };
        newtype
    }
}
