//! Writes the user's module out again, with its `MODULE` and a function for each kernel.

mod c_enum;
mod export;
mod kernel;
mod parameter;
mod set;

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use syn::Item;

use super::ast::{Kind, Module};
use crate::emit::Crate;

pub(super) fn module(module: Module) -> TokenStream {
    let skc = Crate::new(&module.options);
    let mut added = TokenStream::new();
    for export in &module.exports {
        let Kind::Kernel(kernel) = &export.kind else { continue };
        match &export.generic {
            None => added.extend(kernel::plain(&skc, export, kernel)),
            Some(generic) => {
                let sets = module.sets.iter().filter(|set| set.bounds(export));
                added.extend(sets.map(|set| kernel::generic(&skc, export, kernel, generic, set)));
            }
        }
    }
    added.extend(c_enum::impls(&skc, &module.exports));

    let docs = module.options.docs.text().unwrap_or_else(|| quote!(""));
    let exports = export::of_module(&skc, &module);
    for set in &module.sets {
        let module_of = |index| {
            let own = export::of_instance(&skc, &module, set, index);
            quote!(#skc::__private::module(#docs, &[#exports #own]))
        };
        added.extend(set::expand(&skc, set, &module_of));
    }
    added.extend(quote! {
        /// This module's types, constants and kernels, for `Header::with_module`.
        #[allow(deprecated)]
        pub const MODULE: #skc::Module = #skc::__private::module(#docs, &[#exports]);

        // Lets `include_header!` take `MODULE` wherever it takes a type.
        #[doc(hidden)]
        #[allow(clippy::upper_case_acronyms)]
        pub enum MODULE {}

        impl #skc::__private::Root for MODULE {
            const EXPORTS: &'static [#skc::__private::Export] = #skc::__private::module_parts(MODULE).1;
        }
    });

    let mut host = module.host;
    let (_, items) = host.content.get_or_insert_default();
    items.push(Item::Verbatim(added));
    host.into_token_stream()
}
