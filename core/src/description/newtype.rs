//! `repr(transparent)` structs, which become typedefs.

#[cfg(feature = "bitflags")]
use bitflags::Flags;

use super::message::fail;
use super::ty::holds;
use super::{BitField, Field, Item, Kind, Link, Scalar, Type, mix, mix_text};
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
    flags: Option<fn(usize) -> Option<Flag>>,
}

#[derive(Clone, Copy)]
pub struct Flag {
    pub name: &'static str,
    pub docs: &'static str,
    pub bits: u64,
}

/// `#[module]` implements it, since the derive cannot see a type's constants.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is marked `c_enum`, but no `#[module]` exports it with its constants",
    note = "make it `pub` in a `#[skc_types::module]`, and do not skip it"
)]
pub trait CEnum {
    /// Under their whole C names.
    const ENUMERATORS: &'static [Flag];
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
        Self::new::<T>(kind, summary.align, mix(item.hash, summary.fingerprint), summary.holds)
    }

    /// One of the `skc_atomic_*` types, which wraps a `Number`.
    pub const fn atomic<T: 'static, Number: Shared>(name: &'static str) -> Self {
        let item = Item::new("skc_types", name, mix_text(0, name));
        let mut ty = Self::newtype::<T>(item, "", &[Field::new::<Number>("_0")]);
        let Kind::Newtype(newtype) = &mut ty.kind else { unreachable!() };
        newtype.atomic = Some(name.split_at("skc_".len()).1);
        ty.summary.holds |= holds::ATOMIC;
        ty
    }

    pub(crate) const fn address<T: Shared>() -> Self {
        let hash = mix(0xadd7e55, T::TYPE.summary.fingerprint);
        let item = Item::new("skc_types", "DeviceAddress", hash);
        let mut ty = Self::newtype::<DeviceAddress<T>>(item, "", &[Field::new::<u64>("_0")]);
        let Kind::Newtype(newtype) = &mut ty.kind else { unreachable!() };
        newtype.pointee = Some(Link::to::<T>());
        ty
    }

    #[track_caller]
    pub const fn c_enum<T: CEnum, Integer: Shared>(mut self) -> Self {
        fn enumerator<T: CEnum>(index: usize) -> Option<Flag> {
            T::ENUMERATORS.get(index).copied()
        }

        use Scalar::{Double, Float, Half};
        let is_integer =
            matches!(Integer::TYPE.kind, Kind::Scalar(it) if !matches!(it, Half | Float | Double));
        assert!(is_integer, "the field of a `c_enum` must be an integer, such as `skc_uint`");
        let Kind::Newtype(newtype) = &mut self.kind else { unreachable!() };
        (newtype.is_c_enum, newtype.prefix) = (true, "");
        newtype.flags = Some(enumerator::<T>);
        let mut rest = T::ENUMERATORS;
        while let [flag, tail @ ..] = rest {
            self.summary.fingerprint =
                mix_text(mix(self.summary.fingerprint, flag.bits), flag.name);
            rest = tail;
        }
        self
    }

    pub const fn bit_fields(mut self, bit_fields: &'static [BitField]) -> Self {
        let Kind::Newtype(newtype) = &mut self.kind else { unreachable!() };
        newtype.bit_fields = bit_fields;
        let mut rest = bit_fields;
        while let [field, tail @ ..] = rest {
            let shape = mix(field.ty.summary.fingerprint, field.width as u64);
            self.summary.fingerprint = mix(self.summary.fingerprint, shape);
            rest = tail;
        }
        self
    }
}

#[cfg(feature = "bitflags")]
impl Type {
    /// For a struct that `bitflags!` declares, which holds its bits and nothing else.
    pub const fn newtype_of_bits<T: Flags<Bits: Shared>>(item: Item, prefix: &'static str) -> Self {
        Self::newtype::<T>(item, prefix, &[Field::new::<T::Bits>("_0")])
    }

    #[track_caller]
    pub const fn bitflags<T: Flags<Bits: Shared>>(mut self) -> Self {
        const fn flag<T: Flags<Bits: Shared>>(index: usize) -> Option<Flag> {
            let Kind::Scalar(scalar) = T::Bits::TYPE.kind else { return None };
            let (_, [flag, ..]) = T::FLAGS.split_at(index) else { return None };
            // SAFETY: `T` is a transparent wrapper of that scalar, as is asserted below.
            let bits = unsafe { scalar.read(core::ptr::from_ref(flag.value()).cast()) };
            Some(Flag { name: flag.name(), docs: "", bits })
        }

        let Kind::Newtype(newtype) = &mut self.kind else { unreachable!() };
        let (held, bits) = (newtype.field.ty.summary, T::Bits::TYPE.summary);
        assert!(
            held.fingerprint == bits.fingerprint && size_of::<T>() == bits.size,
            "the field of a `bitflags` type must be its `Bits`"
        );
        newtype.flags = Some(flag::<T>);
        let mut index = 0;
        while let Some(Flag { name, bits, .. }) = flag::<T>(index) {
            self.summary.fingerprint = mix_text(mix(self.summary.fingerprint, bits), name);
            index += 1;
        }
        self
    }
}

#[cfg(not(feature = "bitflags"))]
impl Type {
    #[track_caller]
    pub const fn newtype_of_bits<T>(_: Item, _: &'static str) -> Self {
        Self::MARKER.bitflags::<T>()
    }

    #[track_caller]
    pub const fn bitflags<T>(self) -> Self {
        panic!("`#[skc(bitflags)]` needs the `bitflags` feature of skc-types")
    }
}
