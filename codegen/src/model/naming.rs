//! The names of generic instances, flags and bit-fields.

use std::borrow::Cow;

use skc_core::__private::{Flag, GenericArgument, Item, Newtype};

/// The item's C name, followed by any generic arguments: `Node<f64, 4>` is `Node_double_4`.
pub(super) fn default_name(item: &Item) -> Cow<'static, str> {
    let mut name = Cow::Borrowed(item.name);
    for word in item.arguments.iter().flat_map(argument_words) {
        name.to_mut().push('_');
        for letter in c_word(&word).chars() {
            match letter {
                '-' => name.to_mut().push('m'),
                ascii if ascii.is_ascii() => name.to_mut().push(ascii),
                other => put!(name.to_mut(), "u{:x}", u32::from(other)),
            }
        }
    }
    name
}

/// The names and the numbers in a generic argument, as Rust has them but without their paths.
pub(crate) fn argument_words(argument: &GenericArgument) -> Vec<String> {
    let rust = match argument {
        GenericArgument::Const(value) => value.to_string(),
        GenericArgument::Type(name) | GenericArgument::Phantom(name) => name().to_owned(),
    };
    let is_in_path = |letter: char| letter.is_alphanumeric() || "_:-".contains(letter);
    let paths = rust.split(|letter| !is_in_path(letter)).filter(|path| !path.is_empty());
    paths.map(|path| path.rsplit(':').next().unwrap_or(path).to_owned()).collect()
}

/// What one of those words is in a C name.
pub(crate) fn c_word(rust: &str) -> &str {
    match rust {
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
    }
}

/// The name of a `bitflags` type's flag.
pub fn flag_macro(newtype: &Newtype, flag: &Flag) -> String {
    format!("{}{}", newtype.prefix, flag.name)
}
