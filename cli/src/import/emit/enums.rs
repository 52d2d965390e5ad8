//! Enums, as newtypes that can hold any value: C programs repeat values and combine flags.

use super::emitter::{Emitter, rename, tag_option};
use super::format;
use crate::import::model::{Enum, Id};

impl Emitter<'_> {
    /// The newtype, and the `impl` with its constants.
    pub(super) fn enumeration(&self, id: Id, Enum { tag, scalar, prefix }: &Enum) -> Vec<String> {
        let item = &self.items[id];
        let (docs, name, scalar) = (format::docs(&item.docs), &item.name.rust, scalar.name());
        let is_default = *prefix == skc_names::default_prefix(&item.name.c);
        let prefix_option = (!is_default).then(|| format!("prefix = \"{prefix}\""));
        let options = [Some("c_enum".into()), rename(&item.name), tag_option(tag), prefix_option];
        let options = format::options(options.into_iter().flatten());
        let newtype = format!(
            "{docs} #[derive(Clone, Copy, Debug, PartialEq, Eq, Shared)] #[repr(transparent)]
            {options} pub struct {name}(pub skc_{scalar});"
        );
        let enumerators = self.enumerators.get(&id).into_iter().flatten();
        let constants: String =
            enumerators.filter_map(|it| Some(self.constant(it, it.constant()?, prefix))).collect();
        vec![newtype, format!("impl {name} {{ {constants} }}")]
    }
}
