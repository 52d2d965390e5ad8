//! Constants, as Rust expressions.

use skc_types::__private::Scalar::Int;

use super::emitter::Emitter;
use super::format;
use super::literal::literal;
use crate::import::case::escape;
use crate::import::formula::Formula;
use crate::import::model::{Constant, Form, Id, Item, Number, Ty, Value};

/// A shorter array is spelled out even if its elements are equal.
const MIN_REPEAT: usize = 5;

impl Emitter<'_> {
    /// `prefix` is what skc puts in front of the Rust name to get the C name.
    pub(super) fn constant(&self, item: &Item, constant: &Constant, prefix: &str) -> String {
        let Constant { ty, value, form, is_hexadecimal, owner } = constant;
        let value = match (ty, value) {
            (_, Value::Computed(_, formula)) if !formula.is_plain_number() => {
                self.computed(ty, formula, *owner)
            }
            (Ty::Enum(_, scalar), Value::Number(number) | Value::Computed(number, _))
                if owner.is_some() =>
            {
                format!("Self({})", literal(*scalar, *number, *is_hexadecimal))
            }
            _ => self.expression(ty, value, *is_hexadecimal),
        };
        let ty = if owner.is_some() { "Self".into() } else { self.ty(ty) };
        let is_default = item.name.c.strip_prefix(prefix) == Some(&item.name.rust);
        let rename = (!is_default).then(|| format!("name = \"{}\"", item.name.c));
        let form = match form {
            Form::Enumerator if owner.is_none() => Some("enumerator".into()),
            Form::Unsuffixed => Some("unsuffixed".into()),
            _ => None,
        };
        let options = format::options(rename.into_iter().chain(form));
        let (docs, name) = (format::docs(&item.docs), &item.name.rust);
        format!("{docs} {options} pub const {name}: {ty} = {value};")
    }

    /// `within` is the enum in whose `impl` the formula stands.
    fn computed(&self, ty: &Ty, formula: &Formula, within: Option<Id>) -> String {
        let domain = ty.domain().expect("only a number keeps its formula");
        let has_type =
            |id: Id| self.items[id].constant().is_some_and(|it| it.ty.resolved() == ty.resolved());
        match (ty.resolved(), formula.without_casts()) {
            (_, &Formula::Constant(id)) if has_type(id) => self.path(id, within),
            (&Ty::Enum(id, _), _) if self.items[id].is_kept() => {
                let wrapper = if within == Some(id) { "Self" } else { &self.items[id].name.rust };
                format!("{wrapper}({})", self.formula(formula, domain, within))
            }
            _ => self.formula(formula, domain, within),
        }
    }

    fn expression(&self, ty: &Ty, value: &Value, in_hex: bool) -> String {
        let all = |ty: &Ty, values: &[Value]| {
            Vec::from_iter(values.iter().map(|value| self.expression(ty, value, in_hex))).join(",")
        };
        match (ty.resolved(), value) {
            (ty, Value::Computed(_, formula)) if !formula.is_plain_number() => {
                self.computed(ty, formula, None)
            }
            (ty, &(Value::Number(number) | Value::Computed(number, _))) => {
                self.atom(ty, number, in_hex)
            }
            (vector @ &(Ty::Vector(lane, _) | Ty::PackedVector(lane)), Value::List(lanes)) => {
                let (vector, lane) = (self.ty(vector), &Ty::Scalar(lane));
                match lanes.len() {
                    _ if is_uniform(lanes) => {
                        format!("{vector}::splat({})", all(lane, &lanes[..1]))
                    }
                    ..=4 => format!("{vector}::new({})", all(lane, lanes)),
                    _ => format!("{vector}::from_array([{}])", all(lane, lanes)),
                }
            }
            (Ty::Array(element, len, formula), Value::List(values)) => {
                if values.len() < MIN_REPEAT && formula.is_none() || !is_uniform(values) {
                    return format!("[{}]", all(element, values));
                }
                format!("[{}; {}]", all(element, &values[..1]), self.length(*len, formula))
            }
            (Ty::Record(id), Value::List(values)) => {
                let mut parts = String::new();
                let fields = self.items[*id].record().into_iter().flat_map(|record| &record.fields);
                for (field, value) in fields.zip(values) {
                    parts.extend(
                        field.padding.iter().map(|(size, name)| format!("{name}: [0; {size}],")),
                    );
                    let value = self.expression(&field.ty, value, in_hex);
                    parts += &format!("{}: {value},", escape(&field.name.rust));
                }
                format!("{} {{ {parts} }}", self.items[*id].name.rust)
            }
            (_, Value::List(_)) => unreachable!("a value has the shape of its type"),
        }
    }

    fn atom(&self, ty: &Ty, number: Number, in_hex: bool) -> String {
        match *ty {
            Ty::Bool => format!("skc_bool::new({})", number != Number::Integer(0)),
            Ty::Enum(id, scalar) if self.items[id].is_kept() => {
                let name = &self.items[id].name.rust;
                let mut enumerators = self.enumerators.get(&id).into_iter().flatten();
                match enumerators
                    .find(|it| it.constant().is_some_and(|it| it.value.number() == Some(number)))
                {
                    Some(enumerator) => format!("{name}::{}", enumerator.name.rust),
                    None => format!("{name}({})", literal(scalar, number, in_hex)),
                }
            }
            Ty::Enum(_, scalar) | Ty::Scalar(scalar) => literal(scalar, number, in_hex),
            _ => literal(Int, number, in_hex),
        }
    }
}

fn is_uniform(values: &[Value]) -> bool {
    values.windows(2).all(|pair| pair[0] == pair[1])
}
