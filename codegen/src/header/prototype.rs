//! Kernel prototypes. A definition that drifts from its prototype does not build.

use skc_core::__private::{ImageKind, Kernel, Kind, Parameter, Passing, Pointee, Scalar};

use super::comment;
use crate::model::{Model, underlying};

const IMAGES: &str = "defined(__IMAGE_SUPPORT__)";
const IMAGE_3D_WRITES: &str = "SKC_HAS_3D_IMAGE_WRITES";
const HALF_VALUES: &str = "SKC_HAS_HALF_VALUES";

pub(super) fn write_all(text: &mut String, model: &Model, kernels: &[&Kernel]) {
    if kernels.is_empty() {
        return;
    }
    text.push_str("#if SKC_ON_DEVICE\n");
    for (index, kernel) in kernels.iter().enumerate() {
        text.push_str(if index == 0 { "" } else { "\n" });
        let mut features = Vec::from_iter(kernel.parameters.iter().filter_map(feature_for));
        features.sort_unstable();
        features.dedup();
        let mut types = kernel.parameters.iter().filter_map(|parameter| parameter.passing.ty());
        let fp64 = types.any(|ty| ty.needs_fp64()).then_some("SKC_HAS_FP64");

        let condition =
            Vec::from_iter(fp64.into_iter().chain(features.iter().copied())).join(" && ");
        if !condition.is_empty() {
            put!(text, "#if {condition}\n");
        }
        write(text, model, kernel);
        // A launch notices for itself that a device lacks doubles.
        if !features.is_empty() {
            put!(text, "#else\nSKC_NOT_ON_THIS_DEVICE({});\n", kernel.item.name);
        }
        if !condition.is_empty() {
            text.push_str("#endif\n");
        }
    }
    text.push_str("#endif\n\n");
}

/// The test for what a device needs, other than doubles, to take a parameter.
fn feature_for(parameter: &Parameter) -> Option<&'static str> {
    match parameter.passing {
        Passing::Image(ImageKind::Image3d, true) => Some(IMAGE_3D_WRITES),
        Passing::Image(..) | Passing::Sampler => Some(IMAGES),
        Passing::Value(ty) if matches!(underlying(ty.get()).kind, Kind::Scalar(Scalar::Half)) => {
            Some(HALF_VALUES)
        }
        _ => None,
    }
}

fn write(text: &mut String, model: &Model, kernel: &Kernel) {
    comment::write(text, 0, kernel.item.docs);
    put!(text, "kernel void {}(", kernel.item.name);
    for (index, parameter) in kernel.parameters.iter().enumerate() {
        text.push_str(if index == 0 { "\n" } else { ",\n" });
        comment::write(text, 4, parameter.docs);
        text.push_str(if parameter.is_optional { "    // May be null.\n" } else { "" });
        text.push_str("    ");
        write_parameter(text, model, parameter);
    }
    text.push_str(if kernel.parameters.is_empty() { "void);\n" } else { ");\n" });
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
    match parameter.pointee {
        Pointee::Element => model.write_declaration(text, element.get(), &format!("*{name}")),
        Pointee::Void => put!(text, "void* {name}"),
        Pointee::BareHalf => put!(text, "half* {name}"),
    }
}
