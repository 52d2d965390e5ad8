//! Finds parameters that a kernel's definition has in another order than Rust.
//!
//! The prototype catches any other type, but C ignores names and sees through typedefs.

use crate::header::record::{Parameter, Signature};

/// A parameter as a compiler reports it.
pub struct Spelled {
    /// Its name in the definition.
    pub name: String,
    /// Without qualifiers, and with any typedef as it was written.
    pub ty: String,
}

impl Signature {
    /// Whether it has parameters enough to swap.
    pub fn can_be_swapped(&self) -> bool {
        self.parameters.len() > 1
    }

    /// A complaint, if the definition has a name, an enum or a newtype that Rust has elsewhere.
    pub fn find_swap(&self, definition: &[Spelled]) -> Option<String> {
        let place_of = |is_it: &dyn Fn(&Parameter) -> bool| self.parameters.iter().position(is_it);
        let mut pairs = definition.iter().zip(&self.parameters).enumerate();
        let (place, what, in_rust) = pairs.find_map(|(place, (Spelled { name, ty }, own))| {
            let ty = ty.trim_end_matches(['*', ' ']);
            let has_name = |parameter: &Parameter| parameter.name == *name;
            let has_type = |parameter: &Parameter| parameter.types.iter().any(|name| name == ty);
            let by_name = place_of(&has_name).filter(|_| !has_name(own)).map(|at| (&**name, at));
            let by_type = place_of(&has_type).filter(|_| !has_type(own)).map(|at| (ty, at));
            by_name.or(by_type).map(|(what, in_rust)| (place, what, in_rust))
        })?;
        let order = Vec::from_iter(self.parameters.iter().map(|parameter| &*parameter.name));
        Some(format!(
            "the kernel `{}` has `{what}` as parameter {}, but Rust passes it as parameter {}; \
             write them in the order ({})",
            self.name,
            place + 1,
            in_rust + 1,
            order.join(", ")
        ))
    }
}
