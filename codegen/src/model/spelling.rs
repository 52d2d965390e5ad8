//! How types are written in C.

use std::borrow::Cow;

use skc_core::description::{BitField, Flag, GenericArgument, Item, Kind, Newtype, Scalar, Type};

use super::{Model, Named};

impl Model {
    /// The name of a type, or of an array's innermost element.
    pub fn write_name(&self, text: &mut String, ty: &'static Type) {
        match &ty.kind {
            // Only these mean the same in OpenCL C and on every host.
            Kind::Scalar(scalar @ (Scalar::Short | Scalar::Int | Scalar::Float)) => {
                text.push_str(scalar.name())
            }
            Kind::Scalar(scalar) => text.extend(["skc_", scalar.name()]),
            Kind::Vector(scalar, width) => put!(text, "skc_{}{width}", scalar.name()),
            Kind::Bool => text.push_str("skc_bool"),
            Kind::Marker => text.push_str("void"),
            Kind::Array(element, _) => self.write_name(text, element.get()),
            _ => self.named(ty).into_iter().for_each(|named| named.write_name(text)),
        }
    }

    /// Declares `declarator` as a `ty`, as in `float box[3][3]`. With no declarator, names the type.
    pub fn write_declaration(&self, text: &mut String, ty: &'static Type, declarator: &str) {
        let mut base = ty;
        let mut dimensions = String::new();
        loop {
            base = match &base.kind {
                Kind::Array(element, len) => {
                    match len {
                        0 => dimensions.push_str("[]"),
                        _ => put!(&mut dimensions, "[{len}]"),
                    }
                    element.get()
                }
                Kind::Newtype(newtype) if self.is_hidden(base) => newtype.field.ty.get(),
                Kind::Enum(plain) if !plain.has_data && self.is_hidden(base) => {
                    plain.tag_type.get()
                }
                _ => break,
            };
        }
        self.write_name(text, base);
        match declarator.strip_prefix('*') {
            Some(_) if !dimensions.is_empty() => put!(text, " ({declarator})"),
            Some(name) => text.extend(["* ", name]),
            None if declarator.is_empty() => {}
            None => text.extend([" ", declarator]),
        }
        text.push_str(&dimensions);
    }

    pub fn declaration(&self, ty: &'static Type, declarator: &str) -> String {
        let mut text = String::new();
        self.write_declaration(&mut text, ty, declarator);
        text
    }

    fn is_hidden(&self, ty: &Type) -> bool {
        self.named(ty).is_some_and(|named| named.is_hidden)
    }
}

impl Named {
    pub fn write_name(&self, text: &mut String) {
        match self.tag() {
            Some((keyword, tag)) if self.is_hidden || !self.has_typedef() => {
                text.extend([keyword, " ", tag])
            }
            _ => text.push_str(&self.name),
        }
    }
}

/// The type that a newtype or an enum without data is a typedef of, in the end.
pub fn underlying(mut ty: &'static Type) -> &'static Type {
    loop {
        ty = match &ty.kind {
            Kind::Newtype(newtype) => newtype.field.ty.get(),
            Kind::Enum(plain) if !plain.has_data => plain.tag_type.get(),
            _ => return ty,
        };
    }
}

/// The underlying type of an array's elements, and the array's lengths from the outside in.
pub fn innermost(ty: &'static Type) -> (&'static Type, Vec<usize>) {
    let (mut ty, mut lengths) = (underlying(ty), Vec::new());
    while let Kind::Array(element, len) = ty.kind {
        lengths.push(len);
        ty = underlying(element.get());
    }
    (ty, lengths)
}

/// The item's C name, followed by any generic arguments: `Node<f64, 4>` is `Node_double_4`.
pub(super) fn default_name(item: &Item) -> Cow<'static, str> {
    let mut name = Cow::Borrowed(item.name);
    for argument in item.arguments {
        let rust = match argument {
            GenericArgument::Const(value) => value.to_string(),
            GenericArgument::Type(type_name) => type_name().to_owned(),
        };
        let is_in_path = |letter: char| letter.is_alphanumeric() || "_:-".contains(letter);
        for path in rust.split(|letter| !is_in_path(letter)).filter(|path| !path.is_empty()) {
            let word = match path.rsplit(':').next().unwrap_or(path) {
                "i8" => "char",
                "u8" => "uchar",
                "i16" => "short",
                "u16" => "ushort",
                "i32" => "int",
                "u32" => "uint",
                "i64" => "long",
                "u64" => "ulong",
                "f32" => "float",
                "f64" => "double",
                other => other.strip_prefix("skc_").unwrap_or(other),
            };
            name.to_mut().push('_');
            for letter in word.chars() {
                match letter {
                    '-' => name.to_mut().push('m'),
                    ascii if ascii.is_ascii() => name.to_mut().push(ascii),
                    other => put!(name.to_mut(), "u{:x}", u32::from(other)),
                }
            }
        }
    }
    name
}

/// The name of a `bitflags` type's flag.
pub fn flag_macro(newtype: &Newtype, flag: &Flag) -> String {
    format!("{}{}", newtype.prefix, flag.name)
}

/// The names of a bit-field's width, offset and mask.
pub fn bit_field_macros(newtype: &Newtype, field: &BitField) -> [String; 3] {
    let stem = skc_names::screaming_snake_case(field.name);
    ["BITS", "OFFSET", "MASK"].map(|suffix| format!("{}{stem}_{suffix}", newtype.prefix))
}

/// The names of a bit-field's getter and setter.
pub fn bit_field_functions(named: &Named, field: &BitField) -> [String; 2] {
    ["get", "set"].map(|verb| format!("{}_{verb}_{}", named.name, field.name))
}
