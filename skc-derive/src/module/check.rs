//! The rules for a module that its syntax alone can settle.

use std::collections::HashSet;

use skc_names::{Refusal, Role};

use super::ast::{Apis, Export, Kernel, Kind, Module, Opaque, Parameter, Passing, Prefix, Set};
use crate::errors::{Errors, start_of};
use crate::name::CName;
use crate::options::Instance;

pub(super) fn module(module: &Module, errors: &mut Errors) {
    module.options.check_naming(errors);
    for &(span, opaque) in &module.opaque {
        errors.at(span, refusal(opaque));
    }
    for set in &module.sets {
        self::set(set, errors);
    }
    for export in &module.exports {
        self::export(export, &module.sets, errors);
    }
}

fn set(set: &Set, errors: &mut Errors) {
    if set.instances.is_empty() {
        errors.at(set.span, "list at least one type, as in `instances(f32, f64)`");
    }
    if let Some(span) = set.skip {
        errors.at(span, "a trait with `instances` cannot be skipped; remove one of the two");
    }
    if !set.is_plain() {
        errors.at(set.item.ident.span(), "a trait with `instances` cannot be generic or `unsafe`");
    }
    if let Some(item) = set.required_item() {
        let remedy = "move it to a supertrait, and implement that for each instance";
        errors.at(item.span(), format_args!("`#[module]` cannot define `{item}`; {remedy}"));
    }
    let mut seen = HashSet::new();
    for Instance { ty, suffix } in &set.instances {
        match suffix {
            None if set.has_suffixes() => {
                errors.at(start_of(ty), "give every instance a suffix, or none; write `= \"...\"`");
            }
            Some(CName { text, span }) if !can_end_a_name(text) => {
                let rule = "cannot end a C identifier (ASCII letters, digits and `_`)";
                errors.at(*span, format_args!("{text:?} {rule}"));
            }
            Some(CName { text, span }) if !seen.insert(text) => {
                errors.at(*span, format_args!("the suffix {text:?} is taken; choose another"));
            }
            _ => {}
        }
    }
}

fn can_end_a_name(suffix: &str) -> bool {
    skc_names::check(&format!("x{suffix}"), Role::Member) != Err(Refusal::NotAnIdentifier)
}

/// Each C name that an export takes, but for those whose suffix is already refused.
fn c_names(export: &Export, sets: &[Set]) -> Vec<CName> {
    let sets = sets.iter().filter(|set| set.bounds(export) && set.has_suffixes());
    let is_sound = |instance: &&Instance| {
        instance.suffix.as_ref().is_some_and(|suffix| can_end_a_name(&suffix.text))
    };
    let instances = sets.flat_map(|set| &set.instances).filter(is_sound);
    let names = Vec::from_iter(instances.map(|instance| export.c_name(Some(instance))));
    if names.is_empty() { vec![export.c_name(None)] } else { names }
}

fn export(export: &Export, sets: &[Set], errors: &mut Errors) {
    let Export { ident, options, kind, .. } = export;
    match kind {
        Kind::Type => {}
        Kind::Constant { prefix: Prefix::Varies, .. }
        | Kind::Enumerator { prefix: Prefix::Varies, .. }
            if options.name.is_none() =>
        {
            errors.at(
                ident.span(),
                "this type's prefix depends on a `cfg`; give the constant `#[skc(name = \"...\")]`",
            )
        }
        Kind::Constant { prefix: Prefix::UnknownType, .. } => errors.at(
            ident.span(),
            "`#[module]` cannot see this constant's type; move the `impl` to the type's own \
             module and name, or mark it `#[skc(skip)]`",
        ),
        Kind::Alias(_) | Kind::Constant { .. } | Kind::Enumerator { .. } | Kind::Kernel(_) => {
            options.check_naming(errors);
            for name in c_names(export, sets) {
                name.check(Role::Global, errors);
            }
        }
    }
    if let Some(span) = options.enumerator.and(options.unsuffixed) {
        errors.at(span, "an enumerator is an integer, so it cannot be `unsuffixed`; remove one");
    }
    if let Kind::Kernel(kernel) = kind {
        self::kernel(kernel, errors);
    }
}

fn kernel(kernel: &Kernel, errors: &mut Errors) {
    for parameter in &kernel.parameters {
        self::parameter(parameter, errors);
        if kernel.apis != Apis::OpenCl {
            cuda_parameter(parameter, errors);
        }
    }
    if let Some(span) = kernel.returns {
        errors.at(span, "a kernel returns nothing; write results to a `&mut [T]` parameter");
    }
    if let Some(span) = kernel.body {
        errors.at(span, "a kernel's body goes in its source file; end this with `;`");
    }
}

fn parameter(Parameter { name, option, passing, .. }: &Parameter, errors: &mut Errors) {
    name.check(Role::Member, errors);
    match (passing, option) {
        (Passing::Borrowing(span), _) => errors.at(
            *span,
            "a kernel cannot take a reference inside another type; give each buffer a parameter \
             of its own, as `&[T]` or `&mut [T]`",
        ),
        (Passing::Local(_), Some(option)) => errors.at(
            start_of(option),
            "local memory cannot be null; remove `Option`, and pass `Local::new(0)` for none",
        ),
        (Passing::Image { .. } | Passing::Sampler, Some(option)) => errors.at(
            start_of(option),
            "only `&[T]`, `&mut [T]` and `Constant<T>` can be optional; remove `Option`",
        ),
        _ => {}
    }
}

fn cuda_parameter(Parameter { ty, passing, .. }: &Parameter, errors: &mut Errors) {
    let refusal = match passing {
        Passing::Local(_) => {
            "CUDA has no `Local` parameters; declare an `extern __shared__` array in the kernel, \
             and give its size as the launch's `shared_mem_bytes`"
        }
        Passing::Image { .. } | Passing::Sampler => {
            "CUDA has no image or sampler parameters; write a buffer as `&[T]` or `&mut [T]`, even \
             for one element, and a texture object as `u64`"
        }
        _ => return,
    };
    errors.at(start_of(ty), refusal);
}

fn refusal(opaque: Opaque) -> &'static str {
    match opaque {
        Opaque::MacroCall => {
            "`#[module]` cannot see what this macro defines; mark it `#[skc(skip)]`, and add any \
             types that nothing else uses with `Header::with`"
        }
        Opaque::Use => {
            "`#[module]` cannot see what `pub use` brings in; write `pub type Name = path::Name;` \
             or `pub const NAME: Type = path::NAME;`, or mark it `#[skc(skip)]`"
        }
        Opaque::Module => {
            "`#[module]` does not export nested modules; mark it `#[skc(skip)]`, and give it a \
             `#[module]` of its own if kernels need it"
        }
        Opaque::Static => {
            "a `static` cannot be exported; make it a `const`, or mark it `#[skc(skip)]`"
        }
    }
}
