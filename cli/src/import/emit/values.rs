//! Constants, as Rust expressions.

use skc_types::__private::Scalar::Int;

use super::literal::literal;
use super::{Emitter, Lines};
use crate::import::case::escape;
use crate::import::model::{Constant, Item, Number, Ty, Value};

/// A shorter array is spelled out even if its elements are equal.
const MIN_REPEAT: usize = 5;

enum Expression {
    Atom(String),
    /// What opens it, its parts, and what closes it.
    List(String, Vec<Expression>, &'static str),
}

impl Emitter<'_> {
    /// `prefix` is what skc puts in front of the Rust name to get the C name.
    pub(super) fn constant(
        &self,
        lines: &mut Lines,
        item: &Item,
        constant: &Constant,
        prefix: &str,
    ) {
        let Constant { ty, value, formula, is_hexadecimal, owner } = constant;
        let (ty, value) = match (ty, value, formula) {
            (Ty::Enum(_, scalar), Value::Number(number), _) if owner.is_some() => {
                let number = literal(*scalar, *number, *is_hexadecimal);
                ("Self".into(), Expression::Atom(format!("Self({number})")))
            }
            (_, _, Some(formula)) => {
                (self.ty(ty), Expression::Atom(formula.spell(&|id| self.operand(id, ty))))
            }
            _ => (self.ty(ty), self.expression(ty, value, *is_hexadecimal)),
        };
        lines.item(&item.docs, |lines| {
            // rustfmt would give each field, or each long element, a line of its own.
            let flat = value.flat();
            lines.forgo_rustfmt_for_arguments(&flat);
            if flat.contains('{') {
                lines.forgo_rustfmt();
            }
            let is_default = item.name.c.strip_prefix(prefix) == Some(&item.name.rust);
            lines.options((!is_default).then(|| format!("name = \"{}\"", item.name.c)));
            value.after(&format!("pub const {}: {ty} = ", item.name.rust)).write(lines, ";");
        });
    }

    fn expression(&self, ty: &Ty, value: &Value, in_hex: bool) -> Expression {
        let all = |ty: &Ty, values: &[Value]| {
            values.iter().map(|value| self.expression(ty, value, in_hex)).collect::<Vec<_>>()
        };
        match (ty.resolved(), value) {
            (ty, &Value::Number(number)) => Expression::Atom(self.atom(ty, number, in_hex)),
            (&Ty::Vector(lane, width), Value::List(lanes)) => {
                let (open, lanes, close) = match width {
                    _ if is_uniform(lanes) => ("::splat(", &lanes[..1], ")"),
                    ..=4 => ("::new(", &lanes[..], ")"),
                    _ => ("::from_array([", &lanes[..], "])"),
                };
                Expression::List(
                    self.ty(ty.resolved()) + open,
                    all(&Ty::Scalar(lane), lanes),
                    close,
                )
            }
            (Ty::Array(element, ..), Value::List(values)) => {
                if values.len() < MIN_REPEAT || !is_uniform(values) {
                    return Expression::List("[".into(), all(element, values), "]");
                }
                let first = self.expression(element, &values[0], in_hex).flat();
                Expression::Atom(format!("[{first}; {}]", values.len()))
            }
            (Ty::Record(id), Value::List(values)) => {
                let mut parts = Vec::new();
                let fields = self.items[*id].record().into_iter().flat_map(|record| &record.fields);
                for (field, value) in fields.zip(values) {
                    let padding =
                        field.padding.iter().map(|(size, name)| format!("{name}: [0; {size}]"));
                    parts.extend(padding.map(Expression::Atom));
                    let label = format!("{}: ", escape(&field.name.rust));
                    parts.push(self.expression(&field.ty, value, in_hex).after(&label));
                }
                Expression::List(format!("{} {{ ", self.items[*id].name.rust), parts, " }")
            }
            (_, Value::List(_)) => unreachable!("a value has the shape of its type"),
        }
    }

    fn atom(&self, ty: &Ty, number: Number, in_hex: bool) -> String {
        match *ty {
            Ty::Bool => format!("skc_bool::new({})", number != Number::Integer(0)),
            Ty::Enum(id, scalar) if self.items[id].is_kept() => {
                let (name, value) = (&self.items[id].name.rust, Value::Number(number));
                let mut enumerators = self.enumerators.get(&id).into_iter().flatten();
                match enumerators.find(|it| it.constant().is_some_and(|it| it.value == value)) {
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

impl Expression {
    fn after(mut self, lead: &str) -> Self {
        let (Self::Atom(start) | Self::List(start, ..)) = &mut self;
        start.insert_str(0, lead);
        self
    }

    fn flat(&self) -> String {
        match self {
            Self::Atom(text) => text.clone(),
            Self::List(open, parts, close) => {
                let parts: Vec<_> = parts.iter().map(Self::flat).collect();
                format!("{open}{}{close}", parts.join(", "))
            }
        }
    }

    /// Writes it on one line if it fits. If not, numbers fill rows, and other parts get a line each.
    fn write(&self, lines: &mut Lines, end: &str) {
        let flat = self.flat() + end;
        let Self::List(open, parts, close) = self else { return lines.line(flat) };
        if flat.len() <= lines.room() {
            return lines.line(flat);
        }
        lines.forgo_rustfmt();
        lines.block(open.trim_end(), &format!("{}{end}", close.trim_start()), |lines| {
            if open.ends_with("{ ") || parts.iter().any(|part| matches!(part, Self::List(..))) {
                return parts.iter().for_each(|part| part.write(lines, ","));
            }
            let cells: Vec<_> = parts.iter().map(|part| part.flat() + ",").collect();
            let width = cells.iter().map(|cell| cell.len() + 1).max().unwrap_or(1);
            let columns = 1 << (lines.room() / width).max(1).ilog2();
            cells.chunks(columns).for_each(|row| lines.line(row.join(" ")));
        });
    }
}
