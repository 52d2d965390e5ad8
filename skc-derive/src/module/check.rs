//! The rules for a module that its syntax alone can settle.

use skc_names::Role;

use super::ast::{Export, Kernel, Kind, Module, Opaque, Parameter, Passing, Prefix};
use crate::errors::{Errors, start_of};

pub(super) fn module(module: &Module, errors: &mut Errors) {
    module.options.check_naming(errors);
    for &(span, opaque) in &module.opaque {
        errors.at(span, refusal(opaque));
    }
    for export in &module.exports {
        self::export(export, errors);
    }
}

fn export(export: &Export, errors: &mut Errors) {
    let Export { ident, options, kind, .. } = export;
    match kind {
        Kind::Type => {}
        Kind::Constant { prefix: Prefix::Varies, .. } if options.name.is_none() => errors.at(
            ident.span(),
            "this type's prefix depends on a `cfg`; give the constant `#[skc(name = \"...\")]`",
        ),
        Kind::Constant { prefix: Prefix::UnknownType, .. } => errors.at(
            ident.span(),
            "`#[module]` cannot see this constant's type; move the `impl` to the type's own \
             module and name, or mark it `#[skc(skip)]`",
        ),
        Kind::Alias | Kind::Constant { .. } | Kind::Kernel(_) => {
            options.check_naming(errors);
            export.c_name().check(Role::Global, errors);
        }
    }
    if let Kind::Kernel(kernel) = kind {
        self::kernel(kernel, errors);
    }
}

fn kernel(kernel: &Kernel, errors: &mut Errors) {
    for parameter in &kernel.parameters {
        self::parameter(parameter, errors);
    }
    if let Some(span) = kernel.returns {
        errors.at(span, "a kernel returns nothing; write results to a `&mut [T]` parameter");
    }
    if let Some(span) = kernel.body {
        errors.at(span, "a kernel's body goes in its OpenCL source; end this with `;`");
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
