//! A kernel becomes a description, and a function that returns a call.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{ToTokens, format_ident, quote};

use super::{parameter, set};
use crate::attributes::allows_deprecated;
use crate::emit::{self, Crate};
use crate::module::ast::{Apis, Export, Generic, Kernel, Set};
use crate::name::unraw;
use crate::options::Instance;

/// The constant that holds a kernel's description, or a generic kernel's list of them.
pub(super) fn constant(kernel: &Ident) -> Ident {
    format_ident!("__SKC_KERNEL_{}", unraw(kernel))
}

pub(super) fn plain(skc: &Crate, export: &Export, kernel: &Kernel) -> TokenStream {
    let (constant, head) = (constant(&export.ident), head(export, kernel));
    let (item, parameters) = (item(skc, export, kernel, None), parameters(skc, kernel));
    let (on, function) = (on(skc, kernel), function(skc, export, kernel, &quote!(#constant)));
    quote! {
        #head
        const #constant: &#skc::__private::Kernel =
            &#skc::__private::Kernel::new::<MODULE>(#item, #parameters) #on;

        #head #function
    }
}

/// Each instance gets its own description, and the one function picks among them by its type.
pub(super) fn generic(
    skc: &Crate,
    export: &Export,
    kernel: &Kernel,
    Generic { generics, parameter, .. }: &Generic,
    set: &Set,
) -> TokenStream {
    let (constant, head, set_cfgs) = (constant(&export.ident), head(export, kernel), set.cfgs());
    let (declared, _, clause) = generics.split_for_impl();
    let (parameters, seal, bound) = (parameters(skc, kernel), set::seal(skc, set), &set.item.ident);
    let on = on(skc, kernel);
    let instances = set.instances.iter().map(|instance @ Instance { ty, .. }| {
        let item = item(skc, export, kernel, Some(instance));
        let root =
            if set.has_suffixes() { quote!(MODULE) } else { quote!(<#ty as #bound>::MODULE) };
        quote!(#skc::__private::Kernel::new::<#root>(#item, __skc_parameters::<#ty>()) #on)
    });
    let chosen = quote!(const { &#constant[<#parameter as #seal>::SKC_INDEX] });
    let function = function(skc, export, kernel, &chosen);
    quote! {
        #set_cfgs #head
        const #constant: &[#skc::__private::Kernel] = {
            const fn __skc_parameters #declared() -> &'static [#skc::__private::Parameter] #clause {
                const { #parameters }
            }
            &[#(#instances),*]
        };

        #set_cfgs #head #function
    }
}

/// The attributes that both the description and the function have.
fn head(
    Export { cfgs, .. }: &Export,
    Kernel { attributes, parameters, .. }: &Kernel,
) -> TokenStream {
    let is_allowed = allows_deprecated(attributes)
        || parameters.iter().any(|parameter| allows_deprecated(&parameter.attributes));
    let allow = emit::allow_deprecated(is_allowed);
    quote!(#cfgs #allow)
}

fn item(skc: &Crate, export: &Export, kernel: &Kernel, instance: Option<&Instance>) -> TokenStream {
    let mut shape = Vec::from_iter(kernel.parameters.iter().map(|it| it.name.text.clone()));
    // Instances may agree in name and in parameters, and still need programs of their own.
    let spelling = instance.map(|instance| instance.ty.to_token_stream().to_string());
    shape.extend(spelling.map(|text| format!("<{}>", text.replace(char::is_whitespace, ""))));
    let name = export.c_name(instance).text;
    emit::item(skc, &export.ident, &name, &export.options, &shape.join(" "))
}

/// The call that gives a description other APIs than OpenCL alone.
fn on(skc: &Crate, kernel: &Kernel) -> Option<TokenStream> {
    match kernel.apis {
        Apis::OpenCl => None,
        Apis::Cuda => Some(quote!(.on(#skc::__private::Apis::Cuda))),
        Apis::Both => Some(quote!(.on(#skc::__private::Apis::Both))),
    }
}

fn parameters(skc: &Crate, kernel: &Kernel) -> TokenStream {
    let described =
        kernel.parameters.iter().filter_map(|it| parameter::description(skc, kernel.apis, it));
    quote!(&[#(#described),*])
}

/// `description` is an expression for the `Kernel` that a call has.
fn function(
    skc: &Crate,
    Export { ident, generic, .. }: &Export,
    Kernel { apis, attributes, visibility, parameters, .. }: &Kernel,
    description: &TokenStream,
) -> TokenStream {
    let take = Ident::new("take", Span::mixed_site());
    let declared = parameters.iter().map(|it| parameter::declaration(skc, *apis, it));
    let unborrowed = parameters.iter().map(|it| parameter::unborrow(skc, *apis, it));
    let passed = parameters.iter().map(|it| parameter::hand_over(skc, *apis, it, &take));
    // A kernel that CUDA can run is generic over its API.
    let (api, api_bound) = match apis {
        Apis::OpenCl => (None, None),
        Apis::Cuda => (Some(quote!(SkcApi)), Some(quote!(SkcApi: #skc::CudaApi))),
        Apis::Both => (Some(quote!(SkcApi)), Some(quote!(SkcApi: #skc::Api))),
    };
    let new_call = if api.is_some() { quote!(new_call_on::<SkcApi, _>) } else { quote!(new_call) };
    let bounded = generic.iter().flat_map(|generic| &generic.generics.params);
    let captured = generic.iter().map(|generic| &generic.parameter);
    // Seven is clippy's limit. The attribute takes time to compile, so only those past it have one.
    let allow_many = (parameters.len() > 7).then(|| quote!(#[allow(clippy::too_many_arguments)]));
    let clause = generic.as_ref().map(|generic| &generic.generics.where_clause);
    quote! {
        #[inline]
        #allow_many
        #(#attributes)*
        #visibility fn #ident<'a, #(#bounded,)* #api_bound>(#(#declared),*)
            -> #skc::Call<'a, impl #skc::Arguments<#api> + use<#(#captured,)* #api>> #clause
        {
            #(#unborrowed)*
            unsafe { #skc::__private::#new_call(#description, move |#take| { #(#passed)* }) }
        }
    }
}
