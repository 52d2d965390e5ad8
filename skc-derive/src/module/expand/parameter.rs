//! What one parameter adds to its kernel's description and function.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};
use syn::Type;

use crate::attributes::cfgs;
use crate::emit::{self, Crate, blame};
use crate::module::ast::{Parameter, Passing};

pub(super) fn description(skc: &Crate, parameter: &Parameter) -> Option<TokenStream> {
    let Parameter { ident, name, options, attributes, ty, passing } = parameter;
    let link = |ty: &Type| quote!(#skc::__private::Link::to::<#ty>());
    let passing = match passing {
        Passing::Value => {
            let link = link(ty);
            quote!(Value(#link))
        }
        Passing::Global { element, writes } => {
            let link = link(element);
            quote!(Global(#link, #writes))
        }
        Passing::Local(element) => {
            let link = link(element);
            quote!(Local(#link))
        }
        Passing::Image { kind, writes } => {
            quote!(Image(<#kind as #skc::__private::ImageType>::KIND, #writes))
        }
        // Nothing else names these two types, and they must be the ones that they look like.
        Passing::Constant(element) => {
            let link = link(element);
            quote!(constant(#link, ::core::marker::PhantomData::<#ty>))
        }
        Passing::Sampler => quote!(sampler(::core::marker::PhantomData::<#ty>)),
        Passing::Borrowing(_) => return None,
    };
    let (path, span) = (skc.at(ident.span()), blame(ident.span()));
    let volatile = options.volatile.map(|_| quote_spanned!(span=> .volatile()));
    let constant = options.constant.map(|_| quote_spanned!(span=> .constant()));
    let (cfgs, docs) = (cfgs(attributes), emit::docs(&options.docs));
    Some(quote_spanned! {span=>
        #cfgs #path::__private::Parameter::new(#name, #skc::__private::Passing::#passing) #volatile #constant #docs
    })
}

/// The parameter of the Rust function, whose borrows last for `'a`.
pub(super) fn declaration(skc: &Crate, parameter: &Parameter) -> TokenStream {
    let Parameter { ident, attributes, ty, passing, .. } = parameter;
    let given = match passing {
        Passing::Value | Passing::Local(_) => quote!(#ty),
        Passing::Global { element, writes: true } => {
            quote!(&'a mut dyn #skc::DeviceBufferMut<#element>)
        }
        Passing::Global { element, writes: false } | Passing::Constant(element) => {
            quote!(&'a dyn #skc::DeviceBuffer<#element>)
        }
        Passing::Image { writes: true, .. } => quote!(&'a mut dyn #skc::DeviceImage),
        Passing::Image { writes: false, .. } => quote!(&'a dyn #skc::DeviceImage),
        Passing::Sampler => quote!(&'a dyn #skc::DeviceSampler),
        Passing::Borrowing(_) => return quote!(#(#attributes)* _: #ty),
    };
    quote!(#(#attributes)* #ident: #given)
}

/// The statement that swaps an object's reference for its handle, so that no lifetime is hidden.
pub(super) fn take_handle(parameter: &Parameter) -> Option<TokenStream> {
    let Parameter { ident, attributes, passing, .. } = parameter;
    let is_object = !matches!(passing, Passing::Value | Passing::Local(_) | Passing::Borrowing(_));
    let cfgs = cfgs(attributes);
    is_object.then(|| quote!(#cfgs let #ident = #ident.handle();))
}

/// The statement that gives the argument to `take`.
pub(super) fn hand_over(skc: &Crate, parameter: &Parameter, take: &Ident) -> Option<TokenStream> {
    let Parameter { ident, attributes, passing, .. } = parameter;
    let argument = match passing {
        Passing::Value => quote!(Argument::value(&#ident)),
        Passing::Local(_) => quote!(local_argument(&#ident)),
        Passing::Borrowing(_) => return None,
        _ => quote!(Argument::Object(#ident)),
    };
    let cfgs = cfgs(attributes);
    Some(quote!(#cfgs #take(#skc::__private::#argument);))
}
