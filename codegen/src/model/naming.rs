//! The names of generic instances, flags and bit-fields.

use std::borrow::Cow;

use skc_core::__private::{Flag, GenericArgument, Item, Newtype};
use skc_names::instance_suffix;

/// The item's C name, followed by any generic arguments: `Node<f64, 4>` is `Node_double_4`.
pub(super) fn default_name(item: &Item) -> Cow<'static, str> {
    let mut name = Cow::Borrowed(item.name);
    for argument in item.arguments {
        name.to_mut().push_str(&match argument {
            GenericArgument::Const(value) => instance_suffix(&value.to_string()),
            GenericArgument::Type { name, .. } => instance_suffix(name()),
        });
    }
    name
}

/// The name of a `bitflags` type's flag.
pub fn flag_macro(newtype: &Newtype, flag: &Flag) -> String {
    format!("{}{}", newtype.prefix, flag.name)
}
