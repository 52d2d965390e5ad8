//! What one `bool` or one enum's tag may be.

use skc_core::__private::{Kind, Scalar, Type, Variant};

use super::column::Column;

/// A field that holds no value of its type.
pub struct Invalid {
    /// The index of its element.
    pub index: usize,
    /// The path from there, such as `.parts[2].kind`.
    pub field: String,
    /// The name of its type.
    pub ty: &'static str,
    /// What it holds.
    pub value: i128,
}

impl Invalid {
    pub(super) fn under(self, step: String) -> Self {
        Self { field: step + &self.field, ..self }
    }

    pub(super) fn at(self, index: impl FnOnce(usize) -> usize) -> Self {
        Self { index: index(self.index), ..self }
    }
}

pub(super) struct Values {
    scalar: Scalar,
    ty: &'static str,
    sorted: Vec<i128>,
    shortcut: Shortcut,
    /// The variants that hold more to check, in the order of their values.
    nesting: Vec<&'static Variant>,
}

/// A quick test of a whole column, which says only whether all is well. It counts up
/// from the least value, so that one unsigned comparison tests both ends.
enum Shortcut {
    /// There are no gaps, up to this much above the least.
    Range(u64),
    /// For a short range with gaps, which values are valid. The last entry never is.
    Table(Box<[bool; 257]>),
    None,
}

impl Values {
    /// Those of a `bool` or an enum.
    pub(super) fn of(ty: &Type) -> Option<Self> {
        let (scalar, ty, mut sorted, variants) = match &ty.kind {
            Kind::Bool => (Scalar::Uchar, "bool", vec![0, 1], &[][..]),
            Kind::Enum(it) => {
                let values = it.variants.iter().map(|variant| variant.value).collect();
                (it.tag, it.item.rust_name, values, it.variants)
            }
            _ => return None,
        };
        sorted.sort_unstable();
        let holds_more =
            |variant: &&Variant| variant.fields().any(|(_, field)| field.ty.needs_validation());
        let mut nesting = Vec::from_iter(variants.iter().filter(holds_more));
        nesting.sort_unstable_by_key(|variant| variant.value);

        let span = sorted[sorted.len() - 1] - sorted[0];
        let shortcut = if span < sorted.len() as i128 {
            Shortcut::Range(span as u64)
        } else if span < 256 {
            let mut table = Box::new([false; 257]);
            sorted.iter().for_each(|value| table[(value - sorted[0]) as usize] = true);
            Shortcut::Table(table)
        } else {
            Shortcut::None
        };
        Some(Self { scalar, ty, sorted, shortcut, nesting })
    }

    pub(super) fn check(&self, column: Column) -> Result<(), Invalid> {
        if self.surely_holds(column) {
            return Ok(());
        }
        for index in 0..column.len() {
            let value = column.value(index, self.scalar);
            if self.sorted.binary_search(&value).is_err() {
                return Err(Invalid { index, field: String::new(), ty: self.ty, value });
            }
        }
        Ok(())
    }

    fn surely_holds(&self, column: Column) -> bool {
        macro_rules! as_integers {
            ($integer:ty) => {{
                let least = self.sorted[0] as $integer;
                let above_least = |value: $integer| value.wrapping_sub(least);
                match &self.shortcut {
                    Shortcut::Range(span) => {
                        column.all(|value| above_least(value) <= *span as $integer)
                    }
                    Shortcut::Table(table) => {
                        column.all(|value| table[u64::from(above_least(value)).min(256) as usize])
                    }
                    Shortcut::None => false,
                }
            }};
        }
        match self.scalar.size() {
            1 => as_integers!(u8),
            2 => as_integers!(u16),
            4 => as_integers!(u32),
            _ => as_integers!(u64),
        }
    }

    pub(super) fn has_nested_checks(&self) -> bool {
        !self.nesting.is_empty()
    }

    /// The variant of one element, if it holds more to check.
    pub(super) fn variant_to_check(
        &self,
        column: Column,
        index: usize,
    ) -> Option<&'static Variant> {
        let tag = column.value(index, self.scalar);
        let position = self.nesting.binary_search_by_key(&tag, |variant| variant.value).ok()?;
        Some(self.nesting[position])
    }
}
