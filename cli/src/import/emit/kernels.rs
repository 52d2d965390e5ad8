//! The `extern "OpenCL"` block.

use skc_types::__private::Scalar;

use super::emitter::{Emitter, rename};
use super::format;
use crate::import::case::escape;
use crate::import::model::{Item, Kind, Parameter, Passing, Space, Ty};

pub(super) fn takes_an_image(item: &Item) -> bool {
    let is_image = |it: &Parameter| matches!(it.passing, Passing::Image { .. } | Passing::Sampler);
    matches!(&item.kind, Kind::Kernel(parameters) if parameters.iter().any(is_image))
}

impl Emitter<'_> {
    pub(super) fn kernels(&self) -> Option<String> {
        let kernels = self.emitted().filter_map(|(_, item)| match &item.kind {
            Kind::Kernel(parameters) => Some(self.kernel(item, parameters)),
            _ => None,
        });
        let kernels: String = kernels.collect();
        (!kernels.is_empty()).then(|| format!("extern \"OpenCL\" {{ {kernels} }}"))
    }

    fn kernel(&self, item: &Item, parameters: &[Parameter]) -> String {
        let (docs, options) = (format::docs(&item.docs), format::options(rename(&item.name)));
        let parameters: String = parameters.iter().map(|it| self.parameter(it)).collect();
        format!("{docs} {options} pub fn {}({parameters});", escape(&item.name.rust))
    }

    fn parameter(&self, Parameter { name, docs, passing }: &Parameter) -> String {
        let mut options = Vec::from_iter(rename(name));
        let ty = match passing {
            Passing::Value(ty) => self.ty(ty),
            Passing::Pointer { space, pointee, is_const, is_volatile } => {
                options.extend((*is_const && *space != Space::Global).then(|| "const".into()));
                options.extend(is_volatile.then(|| "volatile".into()));
                // The C has `half`, whatever form the header gives `skc_half`.
                let is_half = *pointee.resolved() == Ty::Scalar(Scalar::Half);
                options.extend(is_half.then(|| "bare".into()));
                let pointee = self.ty(if is_half { pointee.resolved() } else { pointee });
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
        let (docs, options) = (format::docs(docs), format::options(options));
        format!("{docs} {options} {}: {ty},", escape(&name.rust))
    }
}
