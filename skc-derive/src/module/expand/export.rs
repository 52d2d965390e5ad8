//! The elements of a module's list of exports.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};

use super::kernel;
use crate::emit::{self, Crate, blame};
use crate::module::ast::{Export, Kind, Module, Set};
use crate::name::unraw;
use crate::spelling;

/// What `MODULE` lists: each export that is not generic, and each instance that has a suffix.
pub(super) fn of_module(skc: &Crate, module: &Module) -> TokenStream {
    let mut list = TokenStream::new();
    for export in &module.exports {
        if export.generic.is_none() {
            list.extend(element(skc, export, None));
        }
        for set in module.sets.iter().filter(|set| set.bounds(export) && set.has_suffixes()) {
            let indices = 0..set.instances.len();
            list.extend(indices.map(|index| element(skc, export, Some((set, index)))));
        }
    }
    list
}

/// The aliases and kernels of one of a set's instances.
pub(super) fn of_instance(skc: &Crate, module: &Module, set: &Set, index: usize) -> TokenStream {
    let exports = module.exports.iter().filter(|export| set.bounds(export));
    exports.map(|export| element(skc, export, Some((set, index)))).collect()
}

/// One `Export` and its comma. A generic item comes with its set and an index into that.
fn element(skc: &Crate, export: &Export, choice: Option<(&Set, usize)>) -> TokenStream {
    let Export { ident, cfgs, options, kind, .. } = export;
    let (path, span) = (skc.at(ident.span()), blame(ident.span()));
    let instance = choice.map(|(set, index)| &set.instances[index]);
    let item = || emit::item(skc, ident, &export.c_name(instance).text, options, "");
    let constructor = match kind {
        Kind::Type => {
            let name = unraw(ident);
            quote_spanned!(span=> ty::<#ident>(#name))
        }
        Kind::Alias(ty) => {
            let (item, argument) = (item(), instance.map(|instance| &instance.ty).into_iter());
            let spelled = spelling::call(ty);
            quote_spanned!(span=> alias::<#ident #(<#argument>)*>(&#item) #spelled)
        }
        Kind::Constant { ty, owner, .. } => {
            let (item, owner, spelled) = (item(), owner.iter(), spelling::call(ty));
            quote_spanned!(span=> constant(&#item, &#(#owner::)* #ident) #spelled)
        }
        Kind::Enumerator { .. } => return TokenStream::new(),
        Kind::Kernel(_) => {
            let constant = kernel::constant(ident);
            match choice {
                Some((_, index)) => quote!(kernel(const { &#constant[#index] })),
                None => quote!(kernel(#constant)),
            }
        }
    };
    let set_cfgs = choice.map(|(set, _)| set.cfgs());
    quote_spanned!(span=> #cfgs #set_cfgs #path::__private::Export::#constructor,)
}
