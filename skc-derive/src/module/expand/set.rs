//! A trait with `instances` becomes the trait, sealed, and an impl for each instance.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::{ItemTrait, TraitItem, TypeParamBound};

use crate::emit::Crate;
use crate::module::ast::Set;
use crate::name::unraw;

/// The supertrait that only listed types have, and that gives each its place in the list.
pub(super) fn seal(skc: &Crate, set: &Set) -> TokenStream {
    let name = skc_names::hash(&unraw(&set.item.ident));
    quote!(#skc::__private::Instance<MODULE, #name>)
}

/// `module_of` gives the `Module` of the instance at an index, for a set without suffixes.
pub(super) fn expand(
    skc: &Crate,
    set: &Set,
    module_of: &dyn Fn(usize) -> TokenStream,
) -> TokenStream {
    let mut output = declaration(skc, set).into_token_stream();
    if !set.is_plain() {
        return output;
    }
    let (ident, cfgs, seal) = (&set.item.ident, set.cfgs(), seal(skc, set));
    for (index, instance) in set.instances.iter().enumerate() {
        let ty = &instance.ty;
        let implementation = if set.has_suffixes() {
            quote!(impl #ident for #ty {})
        } else {
            let module = module_of(index);
            quote! {
                impl #ident for #ty {
                    const MODULE: #skc::Module = #module;
                    type MODULE = __SkcRoot;
                }

                pub enum __SkcRoot {}

                impl #skc::__private::Root for __SkcRoot {
                    const EXPORTS: &'static [#skc::__private::Export] =
                        #skc::__private::module_parts(<#ty as #ident>::MODULE).1;
                }
            }
        };
        output.extend(quote! {
            #cfgs
            #[allow(deprecated)]
            const _: () = {
                unsafe impl #seal for #ty { const SKC_INDEX: ::core::primitive::usize = #index; }
                #implementation
            };
        });
    }
    output
}

fn declaration(skc: &Crate, set: &Set) -> ItemTrait {
    let mut item = set.item.clone();
    item.supertraits.push(TypeParamBound::Verbatim(seal(skc, set)));
    if !set.has_suffixes() {
        item.items.push(TraitItem::Verbatim(quote! {
            /// All that the module exports, with the aliases and kernels of this instance.
            const MODULE: #skc::Module;

            // Lets `include_header!` take that wherever it takes a type.
            #[doc(hidden)]
            type MODULE: #skc::__private::Root;
        }));
    }
    item
}
