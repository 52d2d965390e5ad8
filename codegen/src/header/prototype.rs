//! Kernel prototypes. A definition that drifts from its prototype does not build.

use skc_core::description::{Kernel, Parameter, Passing};

use super::comment;
use crate::model::Model;

pub(super) fn write(text: &mut String, model: &Model, kernel: &Kernel) {
    let takes = |wanted: fn(Passing) -> bool| {
        kernel.parameters.iter().any(|parameter| wanted(parameter.passing))
    };
    text.push_str("#if SKC_ON_DEVICE");
    if takes(|passing| passing.ty().is_some_and(|ty| ty.needs_fp64())) {
        text.push_str(" && SKC_HAS_FP64");
    }
    if takes(|passing| passing.ty().is_none()) {
        text.push_str(" && defined(__IMAGE_SUPPORT__)");
    }
    text.push('\n');

    comment::write(text, 0, kernel.item.docs);
    put!(text, "kernel void {}(", kernel.item.name);
    for (index, parameter) in kernel.parameters.iter().enumerate() {
        text.push_str(if index == 0 { "\n" } else { ",\n" });
        comment::write(text, 4, parameter.docs);
        text.push_str("    ");
        write_parameter(text, model, parameter);
    }
    text.push_str(if kernel.parameters.is_empty() { "void);\n#endif\n" } else { ");\n#endif\n" });
}

fn write_parameter(text: &mut String, model: &Model, parameter: &Parameter) {
    let name = parameter.name;
    let (space, element) = match parameter.passing {
        Passing::Value(ty) => return model.write_declaration(text, ty.get(), name),
        Passing::Image(kind, false) => return put!(text, "read_only {} {name}", kind.name()),
        Passing::Image(kind, true) => return put!(text, "write_only {} {name}", kind.name()),
        Passing::Sampler => return put!(text, "sampler_t {name}"),
        Passing::Global(element, _) => ("global ", element),
        Passing::Constant(element) => ("constant ", element),
        Passing::Local(element) => ("local ", element),
    };
    text.push_str(space);
    text.push_str(if parameter.is_const { "const " } else { "" });
    text.push_str(if parameter.is_volatile { "volatile " } else { "" });
    model.write_declaration(text, element.get(), &format!("*{name}"));
}
