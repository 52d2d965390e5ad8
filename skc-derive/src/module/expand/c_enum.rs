//! Hands each `c_enum` its enumerators, which the derive cannot see.

use std::collections::HashMap;

use proc_macro2::{Ident, TokenStream};
use quote::quote;

use crate::emit::Crate;
use crate::module::ast::{Export, Kind};

pub(super) fn impls(skc: &Crate, exports: &[Export]) -> TokenStream {
    let mut enumerators = HashMap::<&Ident, TokenStream>::new();
    for export @ Export { ident, cfgs, options, kind, .. } in exports {
        if let Kind::Enumerator { owner, .. } = kind {
            let (name, docs) =
                (export.c_name(None).text, options.docs.text().unwrap_or_else(|| quote!("")));
            enumerators.entry(owner).or_default().extend(quote! {
                #cfgs #skc::__private::Flag { name: #name, docs: #docs, bits: Self::#ident.0 as _ },
            });
        }
    }
    let c_enums = exports.iter().filter(|export| export.options.c_enum.is_some());
    let impls = c_enums.map(|Export { ident, cfgs, .. }| {
        let enumerators = enumerators.get(ident);
        quote! {
            #cfgs #[allow(deprecated)]
            impl #skc::__private::CEnum for #ident {
                const ENUMERATORS: &'static [#skc::__private::Flag] = &[#enumerators];
            }
        }
    });
    impls.collect()
}
