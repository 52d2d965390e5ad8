//! Constants: `constant` variables, and the variables that try out macros.

use std::cell::Cell;

use clang_sys::*;
use skc_types::__private::Scalar;

use super::initialisers::Initialiser;
use super::precision;
use super::reader::Reader;
use crate::import::clang::Cursor;
use crate::import::model::{Constant, Form, Kind, Reason, Space};

/// A device need not have more than 64 KiB for all of a kernel's constants.
const MAX_BYTES: usize = 1 << 20;

const UNREADABLE: &str = "its initialiser is in a form that skc cannot evaluate";

impl<'u> Reader<'u> {
    pub(super) fn variable(&mut self, cursor: Cursor<'u>) -> Result<Kind, Reason> {
        let ty = cursor.ty().canonical();
        if ty.kind() == CXType_OCLSampler {
            return Err("it is a sampler".into());
        }
        if ty.space() != Some(Space::Constant) {
            return Err("it is a variable outside the `constant` address space".into());
        }
        let is_aligned = cursor.children().iter().any(|it| it.kind() == CXCursor_AlignedAttr);
        if is_aligned || ty.is_volatile() || cursor.ty().align() != ty.align() {
            return Err(
                "a Rust constant cannot be `volatile`, or have an alignment of its own".into()
            );
        }
        let words = self.words_after_name(cursor);
        let wording = words.splitn(2, |&word| word == "=").nth(1).unwrap_or_default();
        if wording.contains(&"...") {
            return Err(UNREADABLE.into());
        }
        Ok(Kind::Constant(self.constant(cursor, wording, Form::Variable)?))
    }

    /// `wording` is the text of the variable's value.
    pub(super) fn constant(
        &mut self,
        variable: Cursor<'u>,
        wording: &[&str],
        form: Form,
    ) -> Result<Constant, Reason> {
        let ty = self.declared_type(variable, variable.ty())?;
        let expression = variable.initializer().ok_or("its value is in another file")?;
        let shape = variable.ty().canonical();
        if shape.size().is_none_or(|size| size > MAX_BYTES) {
            return Err("it is larger than 1 MiB".into());
        }
        self.note_operands(wording);
        // A table of plain numbers, which may be large, needs no look at each one's text.
        let has_formulas = !self.operands.is_empty();
        let formula = |part: Cursor<'u>| {
            has_formulas
                .then(|| self.formula(&self.words(part, part.extent())))
                .flatten()
                .filter(|it| !it.is_plain_number())
        };
        let may_round = form != Form::Unsuffixed && precision::has_unsuffixed(wording);
        let is_rounded = Cell::new(false);
        let inspect = |part, lane| {
            let is_narrow = matches!(lane, Some(Scalar::Float | Scalar::Half));
            if may_round && !is_narrow && precision::has_rounded_literal(part) {
                is_rounded.set(true);
            }
        };
        let initialiser = Initialiser { formula: &formula, inspect: &inspect };
        let value = initialiser.value(shape, expression)?.ok_or(UNREADABLE)?;
        precision::check(wording)?;
        if is_rounded.get() {
            return Err(precision::ROUNDED.into());
        }
        let is_hexadecimal = is_hexadecimal(wording);
        Ok(Constant { ty, value, form, is_hexadecimal, owner: None })
    }
}

/// Whether the author thought in bits.
pub(super) fn is_hexadecimal(words: &[&str]) -> bool {
    words.iter().any(|word| matches!(word.as_bytes(), [b'0', b'x' | b'X', ..] | b"<<"))
}
