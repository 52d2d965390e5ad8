//! The C names that skc makes from those of a type and its parts.

use crate::case::screaming_snake_case;

/// The macros for a bit-field's width, offset and mask. `prefix` is that of its word's type.
pub fn bit_field_macros(prefix: &str, field: &str) -> [String; 3] {
    let stem = screaming_snake_case(field);
    ["BITS", "OFFSET", "MASK"].map(|suffix| format!("{prefix}{stem}_{suffix}"))
}

/// A bit-field's getter and setter. `word` is the C name of its word's type.
pub fn bit_field_functions(word: &str, field: &str) -> [String; 2] {
    ["get", "set"].map(|verb| format!("{word}_{verb}_{field}"))
}

/// What the constants of an enum or a newtype start with, unless it says otherwise.
pub fn default_prefix(type_name: &str) -> String {
    screaming_snake_case(type_name) + "_"
}

/// The constant for a variant, unless it has a name of its own.
pub fn variant_constant(prefix: &str, variant: &str) -> String {
    prefix.to_owned() + &screaming_snake_case(variant)
}
