//! The values that initialisers give.
//!
//! libclang evaluates scalars only, and shows an initialiser as it was written. So this places the
//! scalars as C99 6.7.8 says: with braces left out, with designators, and with zeros for the rest.

use std::iter::Peekable;
use std::vec;

use clang_sys::*;
use skc_types::__private::Scalar;

use super::types;
use crate::import::clang::{Cursor, Type};
use crate::import::formula::Formula;
use crate::import::model::{Number, Reason, Value};

type Initializers<'u> = Peekable<vec::IntoIter<Cursor<'u>>>;

pub(super) struct Initialiser<'a, 'u> {
    /// Reads the wording of one scalar.
    pub(super) formula: &'a dyn Fn(Cursor<'u>) -> Option<Formula>,
    /// Is shown each expression that gives a scalar or a vector, with the type of a lane.
    pub(super) inspect: &'a dyn Fn(Cursor<'u>, Option<Scalar>),
}

fn zero(ty: Type<'_>) -> Result<Value, Reason> {
    Ok(match ty.kind() {
        _ if ty.size().unwrap_or(0) == 0 => return Err("a part of it has no bytes".into()),
        CXType_Record if ty.declaration().kind() == CXCursor_UnionDecl => {
            return Err("it holds a union, which skc's constants cannot".into());
        }
        CXType_Record => {
            let fields = ty.fields().into_iter().map(|field| zero(field.ty().canonical()));
            Value::List(fields.collect::<Result<_, _>>()?)
        }
        CXType_ConstantArray | CXType_ExtVector => {
            Value::List(vec![zero(ty.element().canonical())?; ty.len().unwrap_or(0)])
        }
        _ => convert(Number::Integer(0), ty),
    })
}

impl<'u> Initialiser<'_, 'u> {
    /// Fails if no constant can have the type, and gives `None` for an expression that it cannot read.
    pub(super) fn value(
        &self,
        ty: Type<'u>,
        expression: Cursor<'u>,
    ) -> Result<Option<Value>, Reason> {
        let mut value = zero(ty)?;
        Ok(self
            .assign(&mut value, ty, &mut vec![expression].into_iter().peekable())
            .map(|()| value))
    }

    /// Initialises one object from as many of `rest` as it takes.
    fn assign(&self, value: &mut Value, ty: Type<'u>, rest: &mut Initializers<'u>) -> Option<()> {
        if !matches!(ty.kind(), CXType_Record | CXType_ConstantArray) {
            let lane = if ty.kind() == CXType_ExtVector { ty.element() } else { ty };
            (self.inspect)(*rest.peek()?, types::scalar(lane));
            *value = match value {
                Value::List(slots) => {
                    let lanes =
                        lanes(rest.next()?, slots.len()).filter(|it| it.len() == slots.len())?;
                    Value::List(lanes.into_iter().map(|lane| convert(lane, ty.element())).collect())
                }
                _ => {
                    let expression = rest.next()?;
                    convert(*lanes(expression, 1)?.first()?, ty).worded((self.formula)(expression))
                }
            };
            return Some(());
        }
        let next = without_wrapping(*rest.peek()?);
        if next.kind() == CXCursor_InitListExpr {
            rest.next();
            *value = zero(ty).ok()?;
            self.fill(value, ty, &mut next.children().into_iter().peekable(), true)
        } else if next.kind() == CXCursor_StringLiteral && is_text(ty) {
            rest.next();
            *value = zero(ty).ok()?;
            let Value::List(elements) = value else { return None };
            for (element, byte) in elements.iter_mut().zip(unescape(&next.spelling())?) {
                *element = convert(Number::Integer(byte.into()), ty.element());
            }
            Some(())
        } else {
            self.fill(value, ty, rest, false)
        }
    }

    /// Initialises the members of an array or a struct. A designator belongs to the nearest braces.
    fn fill(
        &self,
        value: &mut Value,
        ty: Type<'u>,
        rest: &mut Initializers<'u>,
        braced: bool,
    ) -> Option<()> {
        let Value::List(members) = value else { return None };
        let fields = ty.fields();
        let mut index = 0;
        while let Some(&next) = rest.peek() {
            let member_type = |index| member_type(ty, &fields, index);
            if !is_designated(next) {
                let Some(member) = members.get_mut(index) else { break };
                self.assign(member, member_type(index)?, rest)?;
            } else if braced {
                let mut parts = rest.next()?.children();
                let initializer = parts.pop()?;
                index = position(*parts.first()?, &fields)?;
                let (mut member, mut inner) = (members.get_mut(index)?, member_type(index)?);
                for &designator in &parts[1..] {
                    let (Value::List(members), fields) = (member, inner.fields()) else {
                        return None;
                    };
                    let index = position(designator, &fields)?;
                    (member, inner) =
                        (members.get_mut(index)?, self::member_type(inner, &fields, index)?);
                }
                let is_whole = member.number().is_some()
                    || without_wrapping(initializer).kind() == CXCursor_InitListExpr;
                // Plain initialisers would go on inside the member.
                if (parts.len() > 1 || !is_whole)
                    && rest.peek().is_some_and(|&it| !is_designated(it))
                {
                    return None;
                }
                self.assign(member, inner, &mut vec![initializer].into_iter().peekable())?;
            } else {
                break;
            }
            index += 1;
        }
        Some(())
    }
}

fn is_text(ty: Type<'_>) -> bool {
    matches!(types::scalar(ty.element()), Some(Scalar::Char | Scalar::Uchar))
}

fn member_type<'u>(ty: Type<'u>, fields: &[Cursor<'u>], index: usize) -> Option<Type<'u>> {
    let member = if ty.kind() == CXType_Record { fields.get(index)?.ty() } else { ty.element() };
    Some(member.canonical())
}

/// The index that `.field` or `[n]` stands for.
fn position<'u>(designator: Cursor<'u>, fields: &[Cursor<'u>]) -> Option<usize> {
    if designator.kind() == CXCursor_MemberRef {
        return fields.iter().position(|&field| Some(field) == designator.referenced());
    }
    let Number::Integer(index) = designator.evaluate()? else { return None };
    index.try_into().ok()
}

fn is_designated(initializer: Cursor<'_>) -> bool {
    initializer.kind() == CXCursor_UnexposedExpr && initializer.ty().kind() == CXType_Void
}

/// Looks through parentheses, implicit conversions and `(T){..}`, and into named constants. It stops
/// at a scalar, whose conversions count: `true` fills a vector with -1.
fn without_wrapping(expression: Cursor<'_>) -> Cursor<'_> {
    let inner = match expression.kind() {
        _ if types::scalar(expression.ty()).is_some() => None,
        CXCursor_ParenExpr | CXCursor_CompoundLiteralExpr => expression.children().pop(),
        CXCursor_UnexposedExpr => <[_; 1]>::try_from(expression.children()).ok().map(|[it]| it),
        CXCursor_DeclRefExpr => expression.referenced().and_then(Cursor::initializer),
        _ => None,
    };
    inner.map_or(expression, without_wrapping)
}

/// The lanes of a vector expression, or a scalar `width` times.
fn lanes(expression: Cursor<'_>, width: usize) -> Option<Vec<Number>> {
    let ty = expression.ty().canonical();
    if ty.kind() != CXType_ExtVector && expression.kind() != CXCursor_InitListExpr {
        return Some(vec![expression.evaluate()?; width]);
    }
    let (inner, width) = (without_wrapping(expression), ty.len().unwrap_or(1));
    let mut parts = inner.children().into_iter().filter(|part| part.is_expression());
    match inner.kind() {
        CXCursor_InitListExpr => {
            Some(parts.map(|part| lanes(part, 1)).collect::<Option<Vec<_>>>()?.concat())
        }
        CXCursor_CStyleCastExpr if inner.ty().canonical().kind() == CXType_ExtVector => {
            lanes(parts.next_back()?, width)
        }
        _ => Some(vec![inner.evaluate()?; width]),
    }
}

/// Converts a number as an assignment to a scalar of type `ty` does.
fn convert(number: Number, ty: Type<'_>) -> Value {
    let (integer, float) = match number {
        Number::Integer(integer) => (integer, integer as f64),
        Number::Float(float) => (float as i128, float),
    };
    Value::Number(match types::scalar(ty) {
        Some(Scalar::Float) if float.is_finite() => Number::Float((float as f32).into()),
        Some(Scalar::Half | Scalar::Float | Scalar::Double) => Number::Float(float),
        Some(scalar) => Number::Integer(scalar.integer(integer as u64)),
        None => Number::Integer(integer),
    })
}

/// The bytes of a string as clang prints it.
fn unescape(literal: &str) -> Option<Vec<u8>> {
    let mut rest = literal.strip_prefix('"')?.strip_suffix('"')?.as_bytes();
    let mut bytes = Vec::new();
    while let Some(&byte) = rest.split_off_first() {
        bytes.push(match (byte, rest) {
            (b'\\', [b'0'..=b'3', ..]) => {
                u8::from_str_radix(str::from_utf8(rest.split_off(..3)?).ok()?, 8).ok()?
            }
            (b'\\', _) => {
                let letter = *rest.split_off_first()?;
                let control = b"abtnvfr".iter().position(|&known| known == letter);
                control.map_or(letter, |index| 7 + index as u8)
            }
            _ => byte,
        });
    }
    Some(bytes)
}
