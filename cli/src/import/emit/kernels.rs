//! The `extern "OpenCL"` block.

use super::{Emitter, Lines, docs, rename};
use crate::import::case::escape;
use crate::import::model::{Item, Kind, Parameter, Passing, Space};

pub(super) fn takes_an_image(item: &Item) -> bool {
    let is_image = |it: &Parameter| matches!(it.passing, Passing::Image { .. } | Passing::Sampler);
    matches!(&item.kind, Kind::Kernel(parameters) if parameters.iter().any(is_image))
}

impl Emitter<'_> {
    pub(super) fn kernels(&self) -> Option<Lines> {
        let kernels = self.emitted().filter_map(|(_, item)| match &item.kind {
            Kind::Kernel(parameters) => Some((item, parameters)),
            _ => None,
        });
        let mut kernels = kernels.enumerate().peekable();
        kernels.peek()?;
        let mut lines = Lines::default();
        // rustfmt heeds a request to skip the block, but not one to skip a function in it.
        lines.item(&[], |lines| {
            lines.block("extern \"OpenCL\" {", "}", |lines| {
                for (index, (item, parameters)) in kernels {
                    if index > 0 {
                        lines.blank();
                    }
                    self.kernel(lines, item, parameters);
                }
            })
        });
        Some(lines)
    }

    fn kernel(&self, lines: &mut Lines, item: &Item, parameters: &[Parameter]) {
        lines.docs(&item.docs);
        lines.options(rename(&item.name));
        let head = format!("pub fn {}(", escape(&item.name.rust));
        let spelled: Vec<_> = parameters.iter().map(|it| self.parameter(it)).collect();
        let joined = spelled.iter().map(|(attribute, rest)| format!("{attribute}{rest}"));
        let one_line = format!("{head}{});", joined.collect::<Vec<_>>().join(", "));
        let has_docs = |it: &Parameter| !docs::markdown(&it.docs).is_empty();
        if parameters.is_empty()
            || one_line.len() <= lines.room() && !parameters.iter().any(has_docs)
        {
            return lines.line(one_line);
        }
        lines.block(head, ");", |lines| {
            for (parameter, (attribute, rest)) in parameters.iter().zip(spelled) {
                lines.docs(&parameter.docs);
                if has_docs(parameter) && !attribute.is_empty() {
                    lines.line(attribute.trim_end());
                    lines.line(format!("{rest},"));
                } else {
                    lines.line(format!("{attribute}{rest},"));
                }
            }
        });
    }

    /// A parameter's attribute with a space behind it, and the rest of it.
    fn parameter(&self, Parameter { name, passing, .. }: &Parameter) -> (String, String) {
        let mut options = Vec::from_iter(rename(name));
        let ty = match passing {
            Passing::Value(ty) => self.ty(ty),
            Passing::Pointer { space, pointee, is_const, is_volatile } => {
                options.extend((*is_const && *space != Space::Global).then(|| "const".into()));
                options.extend(is_volatile.then(|| "volatile".into()));
                let pointee = self.ty(pointee);
                match space {
                    Space::Global if *is_const => format!("&[{pointee}]"),
                    Space::Global => format!("&mut [{pointee}]"),
                    Space::Local => format!("Local<{pointee}>"),
                    Space::Constant => format!("Constant<{pointee}>"),
                }
            }
            Passing::Image { kind, writes: false } => format!("&image::{kind:?}"),
            Passing::Image { kind, writes: true } => format!("&mut image::{kind:?}"),
            Passing::Sampler => "&image::Sampler".into(),
        };
        let attribute = (!options.is_empty()).then(|| format!("#[skc({})] ", options.join(", ")));
        (attribute.unwrap_or_default(), format!("{}: {ty}", escape(&name.rust)))
    }
}
