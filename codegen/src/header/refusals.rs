//! What is fine in C, but not in C++ or CUDA. Only a compiler that lacks it is stopped.

use skc_core::__private::{Item, Kernel};
use skc_names::{is_cpp_keyword, is_cuda_built_in};

use crate::model::{Body, Definition, Member, Model, Named, Shape};

const CPP: &str = "defined(__cplusplus)";
const RENAME: &str = "choose another C name with #[skc(name = ...)]";

pub(super) fn write(text: &mut String, model: &Model) {
    for definition in &model.definitions {
        match definition {
            Definition::Type(named) => write_for_type(text, definition, named),
            Definition::Alias(item, _) | Definition::Constant(item, _) => {
                check_global(text, item, item.name)
            }
            Definition::Kernel(kernel) => write_for_kernel(text, kernel),
        }
    }
}

fn write_for_type(text: &mut String, definition: &Definition, named: &Named) {
    let (item, tag) = (named.item, named.tag().map(|(_, tag)| tag));
    let names = definition.names();
    let others = names.iter().map(|name| &**name).filter(|&name| Some(name) != tag);
    tag.into_iter().chain(others).for_each(|name| check_global(text, item, name));

    let Some(body) = &named.body else { return };
    let mut has_anonymous_struct = false;
    for_each_member(body, &mut |member| {
        check_keyword(text, CPP, item, member.name);
        has_anonymous_struct |= member.name.is_empty()
            && matches!(&member.shape, Shape::Inline(inner) if !inner.repr.is_union);
    });
    if has_anonymous_struct {
        let (name, remedy) = (item.rust_name, "use that, or remove #[skc(anonymous)]");
        let message = format!("{name} holds an anonymous struct, which needs NVRTC 12.8; {remedy}");
        refuse(text, "defined(SKC_CUDA_NO_ANONYMOUS_STRUCTS)", &message);
    }
}

fn write_for_kernel(text: &mut String, kernel: &Kernel) {
    let where_declared = match (kernel.apis.has_opencl(), kernel.apis.has_cuda()) {
        (true, true) => "SKC_CUDA || (defined(__cplusplus) && SKC_ON_DEVICE)",
        (true, false) => "defined(__cplusplus) && SKC_ON_DEVICE",
        (false, _) => "SKC_CUDA",
    };
    let parameters = kernel.parameters.iter().map(|parameter| parameter.name);
    for name in parameters.chain([kernel.item.name]) {
        check_keyword(text, where_declared, &kernel.item, name);
    }
}

fn check_global(text: &mut String, item: &Item, name: &str) {
    check_keyword(text, CPP, item, name);
    if is_cuda_built_in(name) {
        let message = format!("`{name}` in {} is built into CUDA; {RENAME}", item.rust_name);
        refuse(text, "SKC_CUDA", &message);
    }
}

fn check_keyword(text: &mut String, condition: &str, item: &Item, name: &str) {
    if is_cpp_keyword(name) {
        let message = format!("`{name}` in {} is a keyword in C++; {RENAME}", item.rust_name);
        refuse(text, condition, &message);
    }
}

fn refuse(text: &mut String, condition: &str, message: &str) {
    put!(text, "#if {condition}\n#error \"{message}\"\n#endif\n\n");
}

fn for_each_member(body: &Body, visit: &mut dyn FnMut(&Member)) {
    for member in &body.members {
        visit(member);
        if let Shape::Inline(inner) = &member.shape {
            for_each_member(inner, visit);
        }
    }
}
