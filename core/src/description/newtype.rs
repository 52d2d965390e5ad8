//! `repr(transparent)` structs, which become typedefs.

use super::message::fail;
use super::{BitField, Field, Item, Kind, Type, mix};

#[derive(Clone, Copy)]
pub struct Newtype {
    pub item: Item,
    /// The one field that has bytes.
    pub field: Field,
    /// What the names of its bit-field macros and flags start with.
    pub prefix: &'static str,
    pub bit_fields: &'static [BitField],
    /// Gives a `bitflags` type's flag at an index.
    flags: Option<fn(usize) -> Option<Flag>>,
}

pub struct Flag {
    pub name: &'static str,
    pub bits: u64,
}

impl Newtype {
    /// The flags of a `bitflags` type that have names.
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
            [field, ..] if field.ty.facts.size > 0 => *field,
            [_, rest @ ..] => return Self::newtype::<T>(item, prefix, rest),
        };
        let facts = field.ty.facts;
        let kind = Kind::Newtype(Newtype { item, field, prefix, bit_fields: &[], flags: None });
        Self::new::<T>(kind, facts.align, mix(item.hash, facts.fingerprint), facts.holds)
    }

    pub const fn bit_fields(mut self, bit_fields: &'static [BitField]) -> Self {
        let Kind::Newtype(newtype) = &mut self.kind else { unreachable!() };
        newtype.bit_fields = bit_fields;
        let mut rest = bit_fields;
        while let [field, tail @ ..] = rest {
            let shape = mix(field.ty.facts.fingerprint, field.width as u64);
            self.facts.fingerprint = mix(self.facts.fingerprint, shape);
            rest = tail;
        }
        self
    }

    #[cfg(feature = "bitflags")]
    pub const fn bitflags<T>(item: Item, prefix: &'static str) -> Self
    where
        T: bitflags::Flags<Bits: crate::Shared>,
    {
        const fn flag<T: bitflags::Flags<Bits: crate::Shared>>(index: usize) -> Option<Flag> {
            let Kind::Scalar(scalar) = <T::Bits as crate::Shared>::TYPE.kind else { return None };
            let (_, [flag, ..]) = T::FLAGS.split_at(index) else { return None };
            // SAFETY: `Type::bitflags` has checked that `T` is its bits and nothing else.
            let bits = unsafe { scalar.read(core::ptr::from_ref(flag.value()).cast()) };
            Some(Flag { name: flag.name(), bits })
        }

        assert!(
            size_of::<T>() == size_of::<T::Bits>(),
            "a `bitflags` type must hold only its bits"
        );
        let mut ty = Self::newtype::<T>(item, prefix, &[Field::new::<T::Bits>("_0")]);
        let mut index = 0;
        while let Some(Flag { name, bits }) = flag::<T>(index) {
            ty.facts.fingerprint = mix(ty.facts.fingerprint, bits);
            let mut name = name.as_bytes();
            while let [byte, rest @ ..] = name {
                ty.facts.fingerprint = mix(ty.facts.fingerprint, *byte as u64);
                name = rest;
            }
            index += 1;
        }
        let Kind::Newtype(newtype) = &mut ty.kind else { unreachable!() };
        newtype.flags = Some(flag::<T>);
        ty
    }

    #[cfg(not(feature = "bitflags"))]
    #[track_caller]
    pub const fn bitflags<T>(_: Item, _: &'static str) -> Self {
        panic!("`#[skc(bitflags)]` needs the `bitflags` feature of skc-types")
    }
}
