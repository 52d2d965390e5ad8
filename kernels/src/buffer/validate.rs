//! Finds `bool`s and enums that hold no value of their type, in bytes that a device wrote.
//!
//! It checks one field of many elements at a time, so the description is walked once for a block
//! and the inner loop is a strided comparison.

use skc_types::description::{Enum, Field, Kind, Scalar, Type};

pub(super) struct Invalid {
    pub(super) index: usize,
    pub(super) field: String,
    pub(super) ty: &'static str,
    pub(super) value: i128,
}

type Verdict = Result<(), Invalid>;

/// The same place in each of `count` elements.
///
/// Invariant: each place holds the bytes of the type that it is checked as. Only those of `bool`s
/// and tags are read, and they are initialised.
#[derive(Clone, Copy)]
struct Column {
    first: *const u8,
    stride: usize,
    count: usize,
}

/// Reports the first invalid element.
///
/// # Safety
///
/// `count` elements of this type start at `first`, but for any padding at the very end.
pub(super) unsafe fn elements(ty: &Type, first: *const u8, count: usize) -> Verdict {
    let mut column = Column { first, stride: ty.size(), count };
    let mut verdict = Ok(());
    // A later field can be invalid in an earlier element.
    while let Err(invalid) = column.check(ty) {
        (column.count, verdict) = (invalid.index, Err(invalid));
    }
    verdict
}

impl Column {
    fn check(self, ty: &Type) -> Verdict {
        match &ty.kind {
            _ if !ty.needs_validation() => Ok(()),
            Kind::Bool => self.all_among(Scalar::Uchar, 0..2, "bool"),
            Kind::Array(element, len) => self.array(element, *len),
            Kind::Record(record) => self.fields(0, record.fields()),
            Kind::Newtype(newtype) => self.check(&newtype.field.ty),
            Kind::Enum(enumeration) => self.enumeration(enumeration),
            _ => Ok(()),
        }
    }

    fn fields(
        self,
        start: usize,
        mut fields: impl Iterator<Item = (usize, &'static Field)>,
    ) -> Verdict {
        fields.try_for_each(|(offset, field)| {
            let verdict = self.shifted(start + offset).check(&field.ty);
            verdict.map_err(|invalid| {
                if field.is_anonymous { invalid } else { invalid.under(format!(".{}", field.name)) }
            })
        })
    }

    /// Runs along whichever is longer, the column or the array.
    fn array(self, element: &Type, len: usize) -> Verdict {
        let stride = element.size();
        if len <= self.count {
            return (0..len).try_for_each(|position| {
                self.shifted(position * stride)
                    .check(element)
                    .map_err(|invalid| invalid.under(format!("[{position}]")))
            });
        }
        (0..self.count).try_for_each(|index| {
            Self { stride, count: len, ..self.only(index) }.check(element).map_err(|invalid| {
                let position = invalid.index;
                Invalid { index, ..invalid.under(format!("[{position}]")) }
            })
        })
    }

    fn enumeration(self, enumeration: &Enum) -> Verdict {
        let Enum { item, tag, variants, .. } = enumeration;
        self.all_among(*tag, variants.iter().map(|variant| variant.value), item.rust_name)?;
        let is_checked = |(_, field): (usize, &Field)| field.ty.needs_validation();
        for variant in variants.iter().filter(|variant| variant.fields().any(is_checked)) {
            for index in (0..self.count).filter(|&index| self.value(*tag, index) == variant.value) {
                let verdict = self.only(index).fields(enumeration.data_offset, variant.fields());
                verdict.map_err(|invalid| Invalid {
                    index,
                    ..invalid.under(format!(".{}", variant.name))
                })?;
            }
        }
        Ok(())
    }

    /// `values` are distinct. The quick tests say only whether all is well, and take no branch.
    fn all_among(
        self,
        scalar: Scalar,
        values: impl Iterator<Item = i128> + Clone,
        ty: &'static str,
    ) -> Verdict {
        let (min, max) = (values.clone().min().unwrap_or(0), values.clone().max().unwrap_or(0));
        // Counting up from the least value makes one unsigned comparison test both ends.
        macro_rules! passes {
            ($integer:ty) => {{
                let above_min = |value: $integer| value.wrapping_sub(min as $integer);
                let span = (max - min) as $integer;
                if max - min + 1 == values.clone().count() as i128 {
                    self.fold(0, |most, value| above_min(value).max(most)) <= span
                } else if max - min < 256 {
                    let mut is_valid = [false; 257];
                    values.clone().for_each(|value| is_valid[(value - min) as usize] = true);
                    self.fold(true, |is_good, value| {
                        is_good & is_valid[u64::from(above_min(value)).min(256) as usize]
                    })
                } else {
                    false
                }
            }};
        }
        let passes = match scalar.size() {
            1 => passes!(u8),
            2 => passes!(u16),
            4 => passes!(u32),
            _ => passes!(u64),
        };
        if passes {
            return Ok(());
        }
        let mut values = Vec::from_iter(values);
        values.sort_unstable();
        self.find(scalar, ty, |value| values.binary_search(&value).is_ok())
    }

    fn find(self, scalar: Scalar, ty: &'static str, is_valid: impl Fn(i128) -> bool) -> Verdict {
        let mut values = (0..self.count).map(|index| (index, self.value(scalar, index)));
        let invalid = values.find(|&(_, value)| !is_valid(value));
        invalid.map_or(Ok(()), |(index, value)| {
            Err(Invalid { index, field: String::new(), ty, value })
        })
    }

    /// `Integer` is an unsigned integer as wide as the column's type.
    #[inline]
    fn fold<Integer, Sum>(self, start: Sum, add: impl Fn(Sum, Integer) -> Sum) -> Sum {
        // SAFETY: by the invariant.
        let read = |offset| unsafe { self.first.add(offset).cast::<Integer>().read_unaligned() };
        // With a constant stride the loop is vectorised.
        if self.stride == size_of::<Integer>() {
            (0..self.count).map(|index| read(index * size_of::<Integer>())).fold(start, add)
        } else {
            (0..self.count).map(|index| read(index * self.stride)).fold(start, add)
        }
    }

    #[inline]
    fn value(self, scalar: Scalar, index: usize) -> i128 {
        // SAFETY: by the invariant, as each caller's index is below `count`.
        let bytes = unsafe { std::slice::from_raw_parts(self.only(index).first, scalar.size()) };
        scalar.integer(scalar.bits(bytes))
    }

    fn shifted(self, offset: usize) -> Self {
        Self { first: self.first.wrapping_add(offset), ..self }
    }

    fn only(self, index: usize) -> Self {
        Self { count: 1, ..self.shifted(index * self.stride) }
    }
}

impl Invalid {
    fn under(self, parent: String) -> Self {
        Self { field: parent + &self.field, ..self }
    }
}
