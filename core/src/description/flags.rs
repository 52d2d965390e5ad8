//! The named values of a newtype: the flags of a `bitflags` type, or the enumerators of a C enum.

#[cfg(feature = "bitflags")]
use bitflags::Flags;

#[cfg(feature = "bitflags")]
use super::field;
use super::{Item, Kind, Type, mix, mix_text};
use crate::Shared;

#[derive(Clone, Copy)]
pub struct Flag {
    pub name: &'static str,
    pub docs: &'static str,
    pub bits: u64,
}

/// The enumerators of a C enum. `#[module]` implements this, since the derive cannot see them.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is marked `c_enum`, but no `#[module]` exports it with its constants",
    note = "make it `pub` in a `#[skc_types::module]`, and do not skip it"
)]
pub trait CEnum {
    /// Each has its whole C name, with the prefix.
    const ENUMERATORS: &'static [Flag];
}

impl Flag {
    const fn mix_into(self, fingerprint: u64) -> u64 {
        mix_text(mix(fingerprint, self.bits), self.name)
    }
}

impl Type {
    #[track_caller]
    pub const fn c_enum<T: CEnum, Integer: Shared>(mut self) -> Self {
        fn enumerator<T: CEnum>(index: usize) -> Option<Flag> {
            T::ENUMERATORS.get(index).copied()
        }

        let is_integer = matches!(Integer::TYPE.kind, Kind::Scalar(scalar) if scalar.is_integer());
        assert!(is_integer, "the field of a `c_enum` must be an integer, such as `skc_uint`");
        let newtype = self.as_newtype();
        newtype.is_c_enum = true;
        newtype.prefix = "";
        newtype.flags = Some(enumerator::<T>);
        let mut rest = T::ENUMERATORS;
        while let [flag, tail @ ..] = rest {
            self.summary.fingerprint = flag.mix_into(self.summary.fingerprint);
            rest = tail;
        }
        self
    }
}

#[cfg(feature = "bitflags")]
impl Type {
    /// For a struct that `bitflags!` declares, which holds its bits and nothing else.
    pub const fn newtype_of_bits<T: Flags<Bits: Shared>>(item: Item, prefix: &'static str) -> Self {
        Self::newtype::<T>(item, prefix, &[field::<T::Bits>("_0")])
    }

    #[track_caller]
    pub const fn bitflags<T: Flags<Bits: Shared>>(mut self) -> Self {
        const fn flag_at<T: Flags<Bits: Shared>>(index: usize) -> Option<Flag> {
            let Kind::Scalar(scalar) = T::Bits::TYPE.kind else { unreachable!() };
            let (_, [flag, ..]) = T::FLAGS.split_at(index) else { return None };
            // SAFETY: `T` is a transparent wrapper of that scalar, as is asserted below.
            let bits = unsafe { scalar.read(core::ptr::from_ref(flag.value()).cast()) };
            Some(Flag { name: flag.name(), docs: "", bits })
        }

        assert!(
            matches!(T::Bits::TYPE.kind, Kind::Scalar(_)),
            "the `Bits` of a `bitflags` type must be a plain integer, such as `skc_uint`"
        );
        let newtype = self.as_newtype();
        let (held, bits) = (newtype.field.ty.summary, T::Bits::TYPE.summary);
        assert!(
            held.fingerprint == bits.fingerprint && size_of::<T>() == bits.size,
            "the field of a `bitflags` type must be its `Bits`"
        );
        newtype.flags = Some(flag_at::<T>);
        let mut index = 0;
        while let Some(flag) = flag_at::<T>(index) {
            self.summary.fingerprint = flag.mix_into(self.summary.fingerprint);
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
