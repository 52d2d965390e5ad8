//! Finds `bool`s and enums that hold no value of their type, in bytes that a device wrote.
//!
//! It checks one field of many elements at a time, so the description is walked once for a block
//! and the inner loop is a strided comparison.

mod bools;
mod column;
mod values;

use skc_codegen::__private::TypeMap;
use skc_core::__private::{Field, Kind, Type, Variant};

pub use bools::{has_stray_bools, mend, mend_bools, mended};
pub use values::Invalid;

use self::column::Column;
use self::values::Values;
use crate::parallel::{self, Address};

/// A block is checked field by field, so it should stay in the cache meanwhile.
const BLOCK: usize = 16 << 10;

type Verdict = Result<(), Invalid>;

/// Checks elements of one type.
pub struct Validator {
    element: &'static Type,
    /// For `bool` and each enum inside it.
    values: TypeMap<Values>,
}

impl Validator {
    /// Works out what each `bool` and enum in the type may hold.
    pub fn new(element: &'static Type) -> Self {
        let (mut values, mut seen) = (TypeMap::default(), TypeMap::default());
        let mut pending = Vec::from_iter(element.needs_validation().then_some(element));
        while let Some(ty) = pending.pop() {
            if !ty.needs_validation() || seen.insert(ty.id, ()).is_some() {
                continue;
            }
            values.extend(Values::of(ty).map(|own| (ty.id, own)));
            match &ty.kind {
                Kind::Array(item, _) => pending.push(item.get()),
                Kind::Newtype(newtype) => pending.push(newtype.field.ty.get()),
                Kind::Record(record) => {
                    pending.extend(record.fields().map(|(_, field)| field.ty.get()))
                }
                Kind::Enum(enumeration) => {
                    let fields = enumeration.variants.iter().flat_map(Variant::fields);
                    pending.extend(fields.map(|(_, field)| field.ty.get()));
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
    /// `count` elements start at `first`, but for any padding at the very end. All bytes that could
    /// be a `bool` or a tag are initialised.
    pub unsafe fn check(&self, first: *const u8, count: usize) -> Result<(), Invalid> {
        let size = self.element.size();
        if size == 0 {
            return Ok(());
        }
        let in_a_block = BLOCK.div_ceil(size);
        for start in (0..count).step_by(in_a_block) {
            // SAFETY: these are some of the caller's elements.
            let block = unsafe {
                Column::new(first.add(start * size), size, in_a_block.min(count - start))
            };
            self.check_block(block).map_err(|invalid| invalid.at(|index| start + index))?;
        }
        Ok(())
    }

    /// As [`check`](Self::check), with the elements shared among some threads.
    ///
    /// # Safety
    ///
    /// As for `check`.
    pub unsafe fn check_on(&self, threads: usize, first: *const u8, count: usize) -> Verdict {
        let (first, size) = (Address(first.cast_mut()), self.element.size());
        parallel::split(threads, count, &|_, share| {
            // SAFETY: these are some of the caller's elements.
            let verdict = unsafe { self.check(first.at(share.start * size), share.len()) };
            verdict.map_err(|invalid| invalid.at(|index| share.start + index))
        })
    }

    /// A later field can be invalid in an earlier element, so this goes on with those before a find.
    fn check_block(&self, mut block: Column) -> Verdict {
        let mut verdict = Ok(());
        while let Err(invalid) = self.check_column(block, self.element) {
            block = block.take(invalid.index);
            verdict = Err(invalid);
        }
        verdict
    }

    fn check_column(&self, column: Column, ty: &Type) -> Verdict {
        match &ty.kind {
            _ if !ty.needs_validation() => Ok(()),
            Kind::Bool => self.values[&ty.id].check(column),
            Kind::Array(item, len) => self.check_array(column, item, *len),
            Kind::Record(record) => self.check_fields(column, record.fields()),
            Kind::Newtype(newtype) => self.check_column(column, &newtype.field.ty),
            Kind::Enum(enumeration) => {
                self.check_enum(column, &self.values[&ty.id], enumeration.data_offset)
            }
            _ => Ok(()),
        }
    }

    fn check_fields(
        &self,
        column: Column,
        fields: impl Iterator<Item = (usize, &'static Field)>,
    ) -> Verdict {
        for (offset, field) in fields {
            let step =
                || if field.is_anonymous { String::new() } else { format!(".{}", field.name) };
            self.check_column(column.shifted(offset), &field.ty)
                .map_err(|invalid| invalid.under(step()))?;
        }
        Ok(())
    }

    /// Runs along whichever is longer, the column or the array.
    fn check_array(&self, column: Column, item: &Type, len: usize) -> Verdict {
        if len <= column.len() {
            for position in 0..len {
                let verdict = self.check_column(column.shifted(position * item.size()), item);
                verdict.map_err(|invalid| invalid.under(format!("[{position}]")))?;
            }
            return Ok(());
        }
        for index in 0..column.len() {
            self.check_column(column.items_of(index, item.size(), len), item).map_err(
                |invalid| {
                    let step = format!("[{}]", invalid.index);
                    invalid.under(step).at(|_| index)
                },
            )?;
        }
        Ok(())
    }

    fn check_enum(&self, column: Column, values: &Values, data_offset: usize) -> Verdict {
        values.check(column)?;
        if !values.has_nested_checks() {
            return Ok(());
        }
        for index in 0..column.len() {
            if let Some(variant) = values.variant_to_check(column, index) {
                let verdict =
                    self.check_fields(column.only(index).shifted(data_offset), variant.fields());
                verdict
                    .map_err(|invalid| invalid.under(format!(".{}", variant.name)).at(|_| index))?;
            }
        }
        Ok(())
    }
}
