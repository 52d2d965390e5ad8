//! The names of generic instances, flags and bit-fields.

use std::borrow::Cow;

use skc_core::__private::{Flag, GenericArgument, Item, Newtype};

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
