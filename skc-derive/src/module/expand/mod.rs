//! [`Module`] to the module itself, with its `MODULE` and a function for each kernel.

mod kernel;
mod parameter;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote, quote_spanned};
use syn::Item;

use super::ast::{Export, Kind, Module};
use crate::emit::{self, Crate, blame};
use crate::name::unraw;

pub(super) fn module(Module { mut host, options, exports, .. }: Module) -> TokenStream {
    let skc = Crate::new(&options);
    let mut added = TokenStream::new();
    for export in &exports {
        if let Kind::Kernel(kernel) = &export.kind {
            added.extend(kernel::expand(&skc, export, kernel));
        }
    }
    let docs = options.docs.text().unwrap_or_else(|| quote!(""));
    let exports = exports.iter().map(|export| self::export(&skc, export));
    added.extend(quote! {
        /// This module's types, constants and kernels, for `Header::with_module`.
        #[allow(deprecated)]
        pub const MODULE: #skc::Module = #skc::__private::module(#docs, &[#(#exports),*]);

        // Lets `include_header!` take `MODULE` wherever it takes a type.
        #[doc(hidden)]
        #[allow(clippy::upper_case_acronyms)]
        pub enum MODULE {}

        impl #skc::__private::Root for MODULE {
            const EXPORTS: &'static [#skc::__private::Export] = #skc::__private::module_parts(MODULE).1;
        }
    });
    let (_, items) = host.content.get_or_insert_default();
    items.push(Item::Verbatim(added));
    host.into_token_stream()
}

/// An element of the module's list of exports.
fn export(skc: &Crate, export: &Export) -> TokenStream {
    let Export { ident, cfgs, options, kind } = export;
    let (path, span) = (skc.at(ident.span()), blame(ident.span()));
    let item = || emit::item(skc, ident, &export.c_name().text, options, "");
    let constructor = match kind {
        Kind::Type => {
            let name = unraw(ident);
            quote_spanned!(span=> ty::<#ident>(#name))
        }
        Kind::Alias => {
            let item = item();
            quote_spanned!(span=> alias::<#ident>(&#item))
        }
        Kind::Constant { owner, .. } => {
            let (item, owner) = (item(), owner.iter());
            quote_spanned!(span=> constant(&#item, &#(#owner::)* #ident))
        }
        Kind::Kernel(_) => {
            let constant = kernel::constant(ident);
            quote!(kernel(#constant))
        }
    };
    quote_spanned!(span=> #cfgs #path::__private::Export::#constructor)
}
