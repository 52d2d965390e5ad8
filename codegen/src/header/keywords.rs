//! Names that are fine in C and keywords in C++. Only a C++ compiler is stopped by them.

use skc_core::__private::Item;
use skc_names::is_cpp_keyword;

use crate::model::{Body, Definition, Model, Shape};

pub(super) fn write_refusals(text: &mut String, model: &Model) {
    for definition in &model.definitions {
        let mut refuse = |condition, item: &Item, name: &str| {
            if is_cpp_keyword(name) {
                let remedy = "choose another C name with #[skc(name = ...)]";
                put!(
                    text,
                    "#if {condition}\n#error \"`{name}` in {} is a keyword in C++; {remedy}\"\n#endif\n\n",
                    item.rust_name
                );
            }
        };
        const ANYWHERE: &str = "defined(__cplusplus)";
        match definition {
            Definition::Type(named) => {
                named.tag().into_iter().for_each(|(_, tag)| refuse(ANYWHERE, named.item, tag));
                let tag = named.tag().map(|(_, tag)| tag);
                for name in definition.names().iter().filter(|name| Some(&***name) != tag) {
                    refuse(ANYWHERE, named.item, name);
                }
                if let Some(body) = &named.body {
                    for_each_member(body, &mut |name| refuse(ANYWHERE, named.item, name));
                }
            }
            Definition::Alias(item, _) | Definition::Constant(item, _) => {
                refuse(ANYWHERE, item, item.name)
            }
            Definition::Kernel(kernel) => {
                let parameters = kernel.parameters.iter().map(|parameter| parameter.name);
                for name in parameters.chain([kernel.item.name]) {
                    refuse("defined(__cplusplus) && SKC_ON_DEVICE", &kernel.item, name);
                }
            }
        }
    }
}

fn for_each_member(body: &Body, visit: &mut dyn FnMut(&str)) {
    for member in &body.members {
        visit(member.name);
        if let Shape::Inline(inner) = &member.shape {
            for_each_member(inner, visit);
        }
    }
}
