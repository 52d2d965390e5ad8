//! Asks about the values of a user's constants and enumerators.

use skc_core::__private::{Kind, Scalar, Type, Value};
use skc_names::bit_field_macros;

use super::probe::{Gap, GapKind, Measure, Questions, Root};
use crate::header::literal;
use crate::model::{
    Body, Definition, Model, Named, Shape, flag_macro, is_macro, underlying, zero_padded,
};

pub(super) fn ask(model: &Model, questions: &mut Questions) {
    let mut seen = std::collections::HashSet::new();
    for definition in &model.definitions {
        match *definition {
            // The instances of a generic enum share their constants.
            Definition::Type(ref named) => {
                for (name, value) in constants_of(named) {
                    if seen.insert(name.clone()) {
                        Constant::new(questions, name, None).integer("", value);
                    }
                }
            }
            Definition::Constant(item, Value::Size(value)) => {
                Constant::new(questions, item.name.into(), None).integer("", value);
            }
            Definition::Constant(item, value @ Value::Typed(ty, _)) => {
                let mut constant = Constant::new(questions, item.name.into(), Some(ty.get()));
                constant.bytes = zero_padded(value);
                if !is_macro(ty.get()) {
                    let size = ty.size();
                    constant.questions.ask(
                        "",
                        Measure::Size,
                        format!("sizeof({})", item.name),
                        size as u64,
                        size.to_string(),
                    );
                }
                constant.walk("", 0, ty.get());
            }
            Definition::Kernel(kernel) => {
                questions.gaps.push(Gap { item: kernel.item.name.into(), kind: GapKind::Kernel });
            }
            Definition::Alias(..) => {}
        }
    }
}

/// The integer constants that come with a type: its variants, its flags, and its bit-fields' numbers.
fn constants_of(named: &Named) -> Vec<(String, i128)> {
    let mut constants = Vec::new();
    match &named.ty.kind {
        Kind::Enum(enumeration) => {
            constants.extend(enumeration.variants.iter().map(|it| (it.constant.into(), it.value)));
        }
        Kind::Newtype(newtype) => {
            if let Kind::Scalar(scalar) = newtype.field.ty.kind {
                constants.extend(
                    newtype
                        .flags()
                        .map(|flag| (flag_macro(newtype, &flag), scalar.integer(flag.bits))),
                );
            }
            for field in newtype.bit_fields {
                let values = [field.width.into(), field.offset.into(), field.mask().into()];
                constants
                    .extend(bit_field_macros(newtype.prefix, field.name).into_iter().zip(values));
            }
        }
        _ => {}
    }
    constants
}

struct Constant<'a> {
    questions: &'a mut Questions,
    name: String,
    /// Its bytes, with 0 for padding.
    bytes: Vec<u8>,
}

impl<'a> Constant<'a> {
    fn new(questions: &'a mut Questions, name: String, ty: Option<&'static Type>) -> Self {
        questions.roots.push(Root { name: name.clone(), ty, is_constant: true });
        Self { questions, name, bytes: Vec::new() }
    }

    fn walk(&mut self, path: &str, offset: usize, ty: &'static Type) {
        match underlying(ty).kind {
            Kind::Bool => self.scalar(path, offset, Scalar::Uchar),
            Kind::Scalar(scalar) => self.scalar(path, offset, scalar),
            Kind::Vector(scalar, width) => (0..width).for_each(|lane| {
                self.scalar(&format!("{path}.s{lane:x}"), offset + lane * scalar.size(), scalar);
            }),
            Kind::Array(item, len) => (0..len).for_each(|index| {
                self.walk(&format!("{path}[{index}]"), offset + index * item.size(), item.get());
            }),
            _ => self.record(path, offset, underlying(ty)),
        }
    }

    fn record(&mut self, path: &str, offset: usize, ty: &'static Type) {
        let Some(body) = Body::of(ty) else { return };
        let Kind::Enum(enumeration) = &ty.kind else {
            return self.leaves(path, offset, &body);
        };
        self.scalar(&format!("{path}.tag"), offset, enumeration.tag);
        let tag = enumeration.tag.integer(enumeration.tag.bits(&self.bytes[offset..]));
        let variant = enumeration.variants.iter().find(|variant| variant.value == tag);
        let Shape::Inline(union) = &body.members[1].shape else { return };
        for member in
            union.members.iter().filter(|member| variant.is_some_and(|it| it.name == member.name))
        {
            let path = format!("{path}.{}", member.name);
            match &member.shape {
                Shape::Typed(ty) => self.walk(&path, offset + member.offset, ty),
                Shape::Inline(fields) => self.leaves(&path, offset, fields),
            }
        }
    }

    fn leaves(&mut self, path: &str, offset: usize, body: &Body) {
        for leaf in body.leaves() {
            self.walk(&format!("{path}.{}", leaf.path), offset + leaf.member.offset, leaf.ty);
        }
    }

    fn scalar(&mut self, path: &str, offset: usize, scalar: Scalar) {
        let bits = scalar.bits(&self.bytes[offset..]);
        match scalar {
            Scalar::Half => {
                let is_noted = self.questions.gaps.last().is_some_and(|gap| gap.item == self.name);
                let gap = Gap { item: self.name.clone(), kind: GapKind::HalfValue };
                self.questions.gaps.extend((!is_noted).then_some(gap));
            }
            Scalar::Float => {
                let value = f32::from_bits(bits as u32);
                self.floating(path, scalar, bits, value.into(), format!("{value:?}"));
            }
            Scalar::Double => {
                let value = f64::from_bits(bits);
                self.floating(path, scalar, bits, value, format!("{value:?}"));
            }
            _ => self.integer(path, scalar.integer(bits)),
        }
    }

    fn integer(&mut self, path: &str, value: i128) {
        let otherwise = u8::from(value == 0);
        let expression = format!("SKC_CHECK_INTEGER(({}){path}, {otherwise})", self.name);
        let expression = self.in_bounds(path) + &expression;
        self.questions.ask(
            path,
            Measure::Integer(value < 0),
            expression,
            value as u64,
            value.to_string(),
        );
    }

    /// C's value is first given Rust's type, as it would be where the two meet.
    fn floating(&mut self, path: &str, scalar: Scalar, bits: u64, value: f64, shown: String) {
        let theirs = format!("({})({}){path}", scalar.name(), self.name);
        let expression = if value.is_nan() {
            format!("__builtin_isnan({theirs}) != 0")
        } else {
            let ours = literal::scalar(scalar, bits).replace("skc_double", "double");
            let sign = if value.is_sign_negative() { '<' } else { '>' };
            format!("{theirs} == {ours} && __builtin_copysignf(1.0f, (float){theirs}) {sign} 0")
        };
        self.questions.ask(
            path,
            Measure::Floating,
            format!("{}({expression})", self.in_bounds(path)),
            1,
            shown,
        );
    }

    /// Factors of 1 that do not compile if C's table is too short for a path, so that no kernel
    /// reads past its end.
    fn in_bounds(&self, path: &str) -> String {
        let factors = path.match_indices('[').filter_map(|(start, _)| {
            let (index, _) = path[start + 1..].split_once(']')?;
            Some(format!("SKC_CHECK_INDEX(({}){}, {index}) * ", self.name, &path[..start]))
        });
        factors.collect()
    }
}
