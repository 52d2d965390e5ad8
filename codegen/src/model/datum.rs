//! Reads an exported constant, one scalar at a time, so that its padding is never touched.

use std::hash::Hasher;
use std::slice;

use skc_core::__private::{Address, Field, Kind, Scalar, Type, Value, Variant};

use super::hashing::QuickHasher;
use super::types::{is_address, underlying};

/// A constant, or a part of one.
#[derive(Clone, Copy)]
pub(crate) struct Datum {
    /// For one lane of a vector, the vector's type.
    pub(crate) ty: &'static Type,
    is_lane: bool,
    whole: Address,
    /// Invariant: a valid `ty`, or a lane of one, stands this far into `whole`.
    offset: usize,
}

pub(crate) enum Parts {
    /// A `bool` is read as a `uchar`.
    Scalar(Scalar, &'static [u8]),
    Lanes(Vec<Datum>),
    Elements(Vec<Datum>),
    Fields(Vec<Datum>),
    /// The variant that an enum with data has, its tag, and its fields.
    Variant(&'static Variant, Datum, Vec<Datum>),
    /// Nothing says which member holds the value.
    Union,
}

impl Datum {
    /// `ty` and `whole` come from one `Value::Typed`.
    pub(crate) fn new(ty: &'static Type, whole: Address) -> Self {
        Self { ty, is_lane: false, whole, offset: 0 }
    }

    pub(crate) fn is_lane(self) -> bool {
        self.is_lane
    }

    pub(crate) fn parts(self) -> Parts {
        let ty = underlying(self.ty);
        match &ty.kind {
            Kind::Vector(scalar, width) if !self.is_lane => {
                let lane = |index| Self { is_lane: true, ..self.part(ty, index * scalar.size()) };
                Parts::Lanes((0..*width).map(lane).collect())
            }
            Kind::Scalar(scalar) | Kind::Vector(scalar, _) => {
                Parts::Scalar(*scalar, self.bytes(*scalar))
            }
            Kind::Bool => Parts::Scalar(Scalar::Uchar, self.bytes(Scalar::Uchar)),
            Kind::Array(element, len) => {
                let element = element.get();
                Parts::Elements(
                    (0..*len).map(|index| self.part(element, index * element.size())).collect(),
                )
            }
            Kind::Record(record) if !record.repr.is_union => {
                Parts::Fields(self.fields(0, record.fields()))
            }
            Kind::Enum(enumeration) => {
                let value =
                    enumeration.tag.integer(enumeration.tag.bits(self.bytes(enumeration.tag)));
                let variant = enumeration.variants.iter().find(|variant| variant.value == value);
                let variant = variant.expect("rustc validates the tags of constants");
                let fields = self.fields(enumeration.data_offset, variant.fields());
                Parts::Variant(variant, self.part(enumeration.tag_type.get(), 0), fields)
            }
            _ => Parts::Union,
        }
    }

    /// Says why C cannot be given this value, if it cannot.
    pub(crate) fn check(self) -> Result<(), &'static str> {
        if self.ty.holds_atomic() {
            return Err(
                "holds an atomic, which C cannot have in a constant; use the plain number, \
                        or mark the constant `#[skc(skip)]`",
            );
        }
        match self.parts() {
            Parts::Scalar(scalar, bytes) if is_address(self.ty) && scalar.bits(bytes) != 0 => {
                Err("holds a device address that is not null, which only a running program can \
                     know; use `DeviceAddress::NULL`, or pass the value to the kernel")
            }
            Parts::Scalar(Scalar::Half, bytes)
                if matches!(Scalar::Half.bits(bytes) & 0x7fff, 0x7c01..0x7e00) =>
            {
                Err("holds a signalling NaN as a half, which C cannot write; export its bits as \
                     `skc_ushort`")
            }
            Parts::Scalar(_, [2..=u8::MAX]) if matches!(underlying(self.ty).kind, Kind::Bool) => {
                Err("holds an `skc_bool` that is neither 0 nor 1, which C cannot write")
            }
            Parts::Scalar(..) => Ok(()),
            Parts::Lanes(parts)
            | Parts::Elements(parts)
            | Parts::Fields(parts)
            | Parts::Variant(_, _, parts) => parts.into_iter().try_for_each(Self::check),
            Parts::Union => {
                Err("holds a union, and nothing says which member has the value; export \
                 that member instead, or mark the constant `#[skc(skip)]`")
            }
        }
    }

    fn part(self, ty: &'static Type, offset: usize) -> Self {
        Self { ty, offset: self.offset + offset, ..self }
    }

    fn fields(
        self,
        start: usize,
        fields: impl Iterator<Item = (usize, &'static Field)>,
    ) -> Vec<Self> {
        let fixed = fields.filter(|(_, field)| !field.is_flexible && !field.is_padding);
        fixed.map(|(offset, field)| self.part(field.ty.get(), start + offset)).collect()
    }

    fn bytes(self, scalar: Scalar) -> &'static [u8] {
        // SAFETY: by the invariant a scalar of this type stands here, and all of a scalar's bytes
        // are initialised. The value is a `'static` constant, or else `macro_body` borrows it and
        // keeps none of its bytes.
        unsafe { slice::from_raw_parts(self.whole.get().add(self.offset), scalar.size()) }
    }
}

/// Scalars and vectors become macros, because a device may allow only 8 `constant` variables.
pub fn is_macro(ty: &'static Type) -> bool {
    matches!(underlying(ty).kind, Kind::Scalar(_) | Kind::Vector(..) | Kind::Bool)
}

pub(crate) fn holds_3_vector(datum: Datum) -> bool {
    match datum.parts() {
        Parts::Lanes(lanes) => lanes.len() == 3,
        Parts::Elements(parts) | Parts::Fields(parts) | Parts::Variant(_, _, parts) => {
            parts.into_iter().any(holds_3_vector)
        }
        Parts::Scalar(..) | Parts::Union => false,
    }
}

/// A typed constant's bytes, but for its padding: each run of them, with its offset.
pub fn data_runs(value: Value) -> Vec<(usize, Vec<u8>)> {
    let mut runs = Vec::new();
    if let Value::Typed(ty, address) = value {
        collect(Datum::new(ty.get(), address), &mut runs);
    }
    runs
}

fn collect(datum: Datum, runs: &mut Vec<(usize, Vec<u8>)>) {
    match datum.parts() {
        Parts::Scalar(_, bytes) => match runs.last_mut() {
            Some((start, run)) if *start + run.len() == datum.offset => run.extend(bytes),
            _ => runs.push((datum.offset, bytes.to_vec())),
        },
        Parts::Lanes(parts) | Parts::Elements(parts) | Parts::Fields(parts) => {
            parts.into_iter().for_each(|part| collect(part, runs));
        }
        Parts::Variant(_, tag, fields) => {
            collect(tag, runs);
            fields.into_iter().for_each(|field| collect(field, runs));
        }
        Parts::Union => {}
    }
}

/// All the bytes of a typed constant, with 0 for its padding.
pub(crate) fn zero_padded(value: Value) -> Vec<u8> {
    let Value::Typed(ty, _) = value else { return Vec::new() };
    let mut bytes = vec![0; ty.size()];
    for (offset, run) in data_runs(value) {
        bytes[offset..][..run.len()].copy_from_slice(&run);
    }
    bytes
}

/// Folds a typed constant's bytes into a fingerprint.
pub(crate) fn hash_value(fingerprint: u64, value: Value) -> u64 {
    let mut hasher = QuickHasher::default();
    hasher.write_u64(fingerprint);
    data_runs(value).iter().for_each(|(_, bytes)| hasher.write(bytes));
    hasher.finish()
}
