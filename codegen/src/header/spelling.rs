//! How types are written in a header. The prelude gives each spelling its meaning in each language.

use skc_core::__private::{Kind, Newtype, Scalar, Type};

use crate::model::{Model, Named};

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
            Kind::Newtype(Newtype { pointee: Some(pointee), .. }) => {
                put!(text, "SKC_ADDRESS({})", self.declaration(pointee.get(), ""))
            }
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
                Kind::Newtype(newtype) if !newtype.is_c_enum && self.is_hidden(base) => {
                    newtype.field.ty.get()
                }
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

    /// The same as a new string.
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
    /// Its name, or its tag where the name would not do.
    pub fn write_name(&self, text: &mut String) {
        match self.tag() {
            Some((keyword, tag)) if self.is_hidden || !self.has_typedef() => {
                text.extend([keyword, " ", tag])
            }
            _ => text.push_str(&self.name),
        }
    }
}
