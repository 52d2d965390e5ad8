//! Kernel prototypes. A definition that drifts from its prototype does not build.

use skc_core::__private::{Apis, ImageKind, Kernel, Kind, Parameter, Passing, Pointee, Scalar};

use super::comment;
use crate::language::Language;
use crate::model::{Model, underlying};

const IMAGES: &str = "defined(__IMAGE_SUPPORT__)";
const IMAGE_3D_WRITES: &str = "SKC_HAS_3D_IMAGE_WRITES";
const HALF_VALUES: &str = "SKC_HAS_HALF_VALUES";

pub(super) fn write_all(text: &mut String, model: &Model, kernels: &[&Kernel]) {
    let of =
        |has: fn(Apis) -> bool| Vec::from_iter(kernels.iter().copied().filter(|it| has(it.apis)));
    write_for_opencl(text, model, &of(Apis::has_opencl));
    write_for_cuda(text, model, &of(Apis::has_cuda));
}

/// A definition with the same parameters takes `extern "C"` from its prototype. One with others is
/// an error if it says `extern "C"`, and otherwise an overload, which skc-cuda refuses to load.
fn write_for_cuda(text: &mut String, model: &Model, kernels: &[&Kernel]) {
    for (index, kernel) in kernels.iter().enumerate() {
        text.push_str(if index == 0 { "#if SKC_CUDA\n" } else { "\n" });
        write(text, model, kernel, Language::Cuda);
    }
    text.push_str(if kernels.is_empty() { "" } else { "#endif\n\n" });
}

fn write_for_opencl(text: &mut String, model: &Model, kernels: &[&Kernel]) {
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
        write(text, model, kernel, Language::OpenCl);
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

fn write(text: &mut String, model: &Model, kernel: &Kernel, language: Language) {
    comment::write(text, 0, kernel.item.docs);
    put!(text, "{} {}(", language.prototype_opening(), kernel.item.name);
    for (index, parameter) in kernel.parameters.iter().enumerate() {
        text.push_str(if index == 0 { "\n" } else { ",\n" });
        comment::write(text, 4, parameter.docs);
        text.push_str(if parameter.is_optional { "    // May be null.\n" } else { "" });
        text.push_str("    ");
        write_parameter(text, model, parameter, language);
    }
    text.push_str(if kernel.parameters.is_empty() { "void);\n" } else { ");\n" });
}

fn write_parameter(text: &mut String, model: &Model, parameter: &Parameter, language: Language) {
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
    // CUDA's pointers have no address space, so only `const` can say that a `Constant` is read-only.
    let (space, is_const) = match (language, parameter.passing) {
        (Language::OpenCl, _) => (space, parameter.is_const),
        (Language::Cuda, Passing::Constant(_)) => ("", true),
        (Language::Cuda, _) => ("", parameter.is_const),
    };
    text.push_str(space);
    text.push_str(if is_const { "const " } else { "" });
    text.push_str(if parameter.is_volatile { "volatile " } else { "" });
    match parameter.pointee {
        Pointee::Void => put!(text, "void* {name}"),
        Pointee::BareHalf if language == Language::OpenCl => put!(text, "half* {name}"),
        _ => model.write_declaration(text, element.get(), &format!("*{name}")),
    }
}
