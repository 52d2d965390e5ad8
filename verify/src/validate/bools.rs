//! Finds `skc_bool`s that are neither 0 nor 1, before a device gets them.
//!
//! Rust takes any such byte for true. To C it is no value at all, and compilers read it as they
//! please. Those in unions are left alone, since the byte may be another member's.

use std::borrow::Cow;
use std::collections::TryReserveError;

use skc_core::__private::{Field, Kind, Scalar, Type};
use skc_core::Shared;

use super::column::Column;

/// The values as a device may get them. They are copied only if an `skc_bool` has to change.
pub fn mended<T: Shared>(values: &[T]) -> Result<Cow<'_, [T]>, TryReserveError> {
    // SAFETY: a slice holds valid elements.
    if !unsafe { has_stray_bools(const { &T::TYPE }, values.as_ptr().cast(), values.len()) } {
        return Ok(Cow::Borrowed(values));
    }
    let mut copy = Vec::new();
    copy.try_reserve_exact(values.len())?;
    copy.extend_from_slice(values);
    mend(&mut copy);
    Ok(Cow::Owned(copy))
}

/// Makes each `skc_bool` of the values 0 or 1, in place.
pub fn mend<T: Shared>(values: &mut [T]) {
    // SAFETY: the slice holds valid elements, and is borrowed exclusively.
    unsafe { mend_bools(const { &T::TYPE }, values.as_mut_ptr().cast(), values.len()) };
}

/// Whether any `skc_bool` of some elements is neither 0 nor 1.
///
/// # Safety
///
/// `count` valid elements start at `first`.
pub unsafe fn has_stray_bools(element: &Type, first: *const u8, count: usize) -> bool {
    let mut are_plain = true;
    // SAFETY: in a valid element every `skc_bool` and tag is initialised.
    let elements = unsafe { Column::new(first, element.size(), count) };
    for_each_column(elements, element, &mut |column| are_plain &= column.all(|byte: u8| byte <= 1));
    !are_plain
}

/// Sets each such `skc_bool` to 1, which leaves its value as it is.
///
/// # Safety
///
/// `count` valid elements start at `first`, and nothing else uses them.
pub unsafe fn mend_bools(element: &Type, first: *mut u8, count: usize) {
    // SAFETY: as above.
    let elements = unsafe { Column::new(first, element.size(), count) };
    for_each_column(elements, element, &mut |column| {
        for index in (0..column.len()).filter(|&index| column.value(index, Scalar::Uchar) > 1) {
            // SAFETY: the address is inside the caller's elements.
            unsafe { column.address(index).cast_mut().write(1) };
        }
    });
}

fn for_each_column(column: Column, ty: &Type, visit: &mut dyn FnMut(Column)) {
    if !ty.has_loose_bools() {
        return;
    }
    let mut fields = |column: Column, fields: &mut dyn Iterator<Item = (usize, &Field)>| {
        fields
            .for_each(|(offset, field)| for_each_column(column.shifted(offset), &field.ty, visit));
    };
    match &ty.kind {
        Kind::Record(record) => fields(column, &mut record.fields()),
        Kind::Enum(enumeration) => (0..column.len()).for_each(|index| {
            let tag = column.value(index, enumeration.tag);
            for variant in enumeration.variants.iter().filter(|variant| variant.value == tag) {
                fields(column.only(index).shifted(enumeration.data_offset), &mut variant.fields());
            }
        }),
        Kind::Newtype(newtype) => for_each_column(column, &newtype.field.ty, visit),
        Kind::Array(item, len) => (0..column.len()).for_each(|index| {
            for_each_column(column.items_of(index, item.size(), *len), item, visit);
        }),
        _ => visit(column),
    }
}
