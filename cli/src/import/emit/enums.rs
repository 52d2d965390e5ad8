//! Enums, as newtypes that can hold any value: C programs repeat values and combine flags.

use super::{Emitter, Lines, rename};
use crate::import::model::{Enum, Id};

impl Emitter<'_> {
    pub(super) fn enumeration(&self, lines: &mut Lines, id: Id, Enum { scalar, prefix }: &Enum) {
        let item = &self.items[id];
        lines.item(&item.docs, |lines| {
            lines.line("#[derive(Clone, Copy, Debug, PartialEq, Eq, Shared)]");
            lines.line("#[repr(transparent)]");
            let is_default = *prefix == skc_names::screaming_snake_case(&item.name.c) + "_";
            let prefix = (!is_default).then(|| format!("prefix = \"{prefix}\""));
            lines.options(rename(&item.name).into_iter().chain(prefix));
            lines.line(format!("pub struct {}(pub skc_{});", item.name.rust, scalar.name()));
        });
        let Some(enumerators) = self.enumerators.get(&id) else { return };
        lines.blank();
        lines.item(&[], |lines| {
            lines.block(format!("impl {} {{", item.name.rust), "}", |lines| {
                for (item, constant) in
                    enumerators.iter().filter_map(|it| Some((it, it.constant()?)))
                {
                    self.constant(lines, item, constant, prefix);
                }
            });
        });
    }
}
