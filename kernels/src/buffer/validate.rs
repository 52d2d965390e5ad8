//! Finds `bool`s and enums that hold no value of their type, in bytes that a device wrote.
//!
//! It checks one field of many elements at a time, so the description is walked once for a block
//! and the inner loop is a strided comparison.

use skc_codegen::__private::TypeMap;
use skc_types::__private::{Enum, Field, Kind, Scalar, Type, Variant};

pub(super) struct Invalid {
    pub(super) index: usize,
    pub(super) field: String,
    pub(super) ty: &'static str,
    pub(super) value: i128,
}

type Verdict = Result<(), Invalid>;

/// Checks elements of one type.
pub(super) struct Validator {
    pub(super) element: &'static Type,
    /// For `bool` and each enum inside it.
    values: TypeMap<Values>,
}

/// What a `bool` or a tag may be.
struct Values {
    scalar: Scalar,
    ty: &'static str,
    sorted: Vec<i128>,
    /// For a short range with gaps, which values above the least are valid. The last never is.
    table: Option<Box<[bool; 257]>>,
    /// The variants that hold more to check, by value.
    nesting: Vec<&'static Variant>,
}

impl Values {
    fn new(
        scalar: Scalar,
        ty: &'static str,
        mut sorted: Vec<i128>,
        mut nesting: Vec<&'static Variant>,
    ) -> Self {
        sorted.sort_unstable();
        nesting.sort_unstable_by_key(|variant| variant.value);
        let span = sorted[sorted.len() - 1] - sorted[0];
        let table = (sorted.len() as i128..256).contains(&span).then(|| {
            let mut table = Box::new([false; 257]);
            sorted.iter().for_each(|value| table[(value - sorted[0]) as usize] = true);
            table
        });
        Self { scalar, ty, sorted, table, nesting }
    }
}

impl Validator {
    pub(super) fn new(element: &'static Type) -> Self {
        let (mut values, mut seen) = (TypeMap::default(), TypeMap::default());
        let mut pending = Vec::from_iter(element.needs_validation().then_some(element));
        let is_checked = |ty: &&Type| ty.needs_validation();
        let held = |variant: &Variant| {
            variant.fields().map(|(_, field)| field.ty.get()).filter(is_checked)
        };
        while let Some(ty) = pending.pop() {
            match &ty.kind {
                _ if seen.insert(ty.id, ()).is_some() => {}
                Kind::Bool => {
                    _ = values
                        .insert(ty.id, Values::new(Scalar::Uchar, "bool", vec![0, 1], Vec::new()))
                }
                Kind::Array(item, _) => pending.push(item.get()),
                Kind::Newtype(newtype) => pending.push(newtype.field.ty.get()),
                Kind::Record(record) => pending
                    .extend(record.fields().map(|(_, field)| field.ty.get()).filter(is_checked)),
                Kind::Enum(Enum { item, tag, variants, .. }) => {
                    pending.extend(variants.iter().flat_map(held));
                    let nesting =
                        variants.iter().filter(|variant| held(variant).next().is_some()).collect();
                    let all = variants.iter().map(|variant| variant.value).collect();
                    values.insert(ty.id, Values::new(*tag, item.rust_name, all, nesting));
                }
                _ => {}
            }
        }
        Self { element, values }
    }

    /// Reports the first invalid element.
    ///
    /// # Safety
    ///
    /// `count` elements start at `first`, but for any padding at the very end.
    pub(super) unsafe fn check(&self, first: *const u8, count: usize) -> Verdict {
        let mut column = Column { validator: self, first, stride: self.element.size(), count };
        let mut verdict = Ok(());
        // A later field can be invalid in an earlier element.
        while let Err(invalid) = column.check(self.element) {
            (column.count, verdict) = (invalid.index, Err(invalid));
        }
        verdict
    }
}

/// The same place in each of `count` elements.
///
/// Invariant: each place holds the bytes of the type that it is checked as. Only those of `bool`s
/// and tags are read, and they are initialised.
#[derive(Clone, Copy)]
struct Column<'a> {
    validator: &'a Validator,
    first: *const u8,
    stride: usize,
    count: usize,
}

impl Column<'_> {
    fn check(self, ty: &Type) -> Verdict {
        match &ty.kind {
            _ if !ty.needs_validation() => Ok(()),
            Kind::Bool => self.all_among(&self.validator.values[&ty.id]),
            Kind::Array(element, len) => self.array(element, *len),
            Kind::Record(record) => self.fields(0, record.fields()),
            Kind::Newtype(newtype) => self.check(&newtype.field.ty),
            Kind::Enum(enumeration) => {
                self.enumeration(&self.validator.values[&ty.id], enumeration.data_offset)
            }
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

    fn enumeration(self, values: &Values, data_offset: usize) -> Verdict {
        self.all_among(values)?;
        for index in 0..if values.nesting.is_empty() { 0 } else { self.count } {
            let tag = self.value(values.scalar, index);
            if let Ok(position) = values.nesting.binary_search_by_key(&tag, |variant| variant.value)
            {
                let variant = values.nesting[position];
                let verdict = self.only(index).fields(data_offset, variant.fields());
                verdict.map_err(|invalid| Invalid {
                    index,
                    ..invalid.under(format!(".{}", variant.name))
                })?;
            }
        }
        Ok(())
    }

    fn all_among(self, &Values { scalar, ty, ref sorted, ref table, .. }: &Values) -> Verdict {
        let (min, span) = (sorted[0], sorted[sorted.len() - 1] - sorted[0]);
        // The quick tests take no branch, and say only whether all is well. Counting up from the
        // least value makes one unsigned comparison test both ends.
        macro_rules! passes {
            ($integer:ty) => {{
                let above_min = |value: $integer| value.wrapping_sub(min as $integer);
                match table {
                    Some(table) => self.fold(true, |all, value| {
                        all & table[u64::from(above_min(value)).min(256) as usize]
                    }),
                    None if span >= sorted.len() as i128 => false,
                    None => {
                        self.fold(0, |bad, value| {
                            bad + usize::from(above_min(value) > span as $integer)
                        }) == 0
                    }
                }
            }};
        }
        let passes = match scalar.size() {
            1 => passes!(u8),
            2 => passes!(u16),
            4 => passes!(u32),
            _ => passes!(u64),
        };
        let mut values = (0..if passes { 0 } else { self.count })
            .map(|index| (index, self.value(scalar, index)));
        let invalid = values.find(|(_, value)| sorted.binary_search(value).is_err());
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
