//! A kernel becomes a description, and a function that returns a call.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};

use super::parameter;
use crate::attributes::allows_deprecated;
use crate::emit::{self, Crate};
use crate::module::ast::{Export, Kernel};
use crate::name::unraw;

/// The constant that holds a kernel's description.
pub(super) fn constant(kernel: &Ident) -> Ident {
    format_ident!("__SKC_KERNEL_{}", unraw(kernel))
}

pub(super) fn expand(skc: &Crate, export: &Export, kernel: &Kernel) -> TokenStream {
    let Export { ident, cfgs, options, .. } = export;
    let Kernel { attributes, visibility, parameters, .. } = kernel;
    let take = Ident::new("take", Span::mixed_site());
    let described = parameters.iter().filter_map(|it| parameter::description(skc, it));
    let declared = parameters.iter().map(|it| parameter::declaration(skc, it));
    let handles = parameters.iter().map(|it| parameter::take_handle(skc, it));
    let passed = parameters.iter().map(|it| parameter::hand_over(skc, it, &take));
    let names = Vec::from_iter(parameters.iter().map(|it| &*it.name.text));
    let item = emit::item(skc, ident, &export.c_name().text, options, &names.join(" "));
    let constant = constant(ident);
    let allow = emit::allow_deprecated(
        allows_deprecated(attributes)
            || parameters.iter().any(|it| allows_deprecated(&it.attributes)),
    );
    quote! {
        #cfgs #allow
        const #constant: &#skc::__private::Kernel =
            &#skc::__private::Kernel::new::<MODULE>(#item, &[#(#described),*]);

        #cfgs #allow
        #[inline]
        #[allow(clippy::too_many_arguments)]
        #(#attributes)*
        #visibility fn #ident<'a>(#(#declared),*) -> #skc::Call<'a, impl #skc::Arguments + use<>> {
            #(#handles)*
            unsafe { #skc::__private::new_call(#constant, move |#take| { #(#passed)* }) }
        }
    }
}
