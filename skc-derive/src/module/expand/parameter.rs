//! What one parameter adds to its kernel's description and function.

use proc_macro2::{Ident, TokenStream};
use quote::{quote, quote_spanned};

use crate::attributes::cfgs;
use crate::emit::{self, Crate, blame};
use crate::module::ast::{Apis, Parameter, Passing};
use crate::spelling;

pub(super) fn description(skc: &Crate, apis: Apis, parameter: &Parameter) -> Option<TokenStream> {
    let Parameter { ident, name, options, attributes, option, ty, passing } = parameter;
    let linked = match passing.element() {
        _ if passing.points_to_void() => quote!(::core::primitive::u8),
        Some(element) => quote!(#element),
        None => quote!(#ty),
    };
    let spelled = spelling::call(passing.element().unwrap_or(ty));
    let link = quote!(#skc::__private::Link::to::<#linked>() #spelled);
    // `PhantomData` proves that a type which nothing else names is the one that it looks like.
    let phantom = quote!(::core::marker::PhantomData);
    let how = match passing {
        Passing::Value => quote!(Value(#link)),
        Passing::Global { writes, .. } => quote!(Global(#link, #writes)),
        Passing::Constant(_) => quote!(constant(#link, #phantom::<#ty>)),
        Passing::Local(_) => quote!(Local(#link)),
        Passing::Image { .. } if apis != Apis::OpenCl => return None,
        Passing::Image { kind, writes } => {
            quote!(Image(<#kind as #skc::__private::ImageType>::KIND, #writes))
        }
        Passing::Sampler => quote!(sampler(#phantom::<#ty>)),
        Passing::Borrowing(_) => return None,
    };
    let (path, span, cfgs) = (skc.at(ident.span()), blame(ident.span()), cfgs(attributes));
    let mut description = quote_spanned! {span=>
        #cfgs #path::__private::Parameter::new(#name, #skc::__private::Passing::#how)
    };
    let void = passing.element().filter(|_| passing.points_to_void());
    description.extend(void.map(|void| quote_spanned!(span=> .void(#phantom::<#void>))));
    description.extend(option.as_ref().map(|_| quote!(.optional())));
    description.extend(options.volatile.map(|_| quote_spanned!(span=> .volatile())));
    description.extend(options.const_pointee.map(|_| quote_spanned!(span=> .const_pointee())));
    description.extend(options.bare.map(|_| quote_spanned!(span=> .bare())));
    description.extend(emit::docs(&options.docs));
    Some(description)
}

/// The parameter of the Rust function, whose borrows last for `'a`.
pub(super) fn declaration(skc: &Crate, apis: Apis, parameter: &Parameter) -> TokenStream {
    let Parameter { ident, attributes, option, ty, passing, .. } = parameter;
    let given = match (passing, passing.points_to_void()) {
        (Passing::Global { element, .. } | Passing::Constant(element), is_void)
            if apis != Apis::OpenCl =>
        {
            let contents = if is_void { quote!(#element) } else { quote!([#element]) };
            if passing.writes_buffer() {
                quote!(&'a mut dyn #skc::BufferMutOn<SkcApi, #contents>)
            } else {
                quote!(&'a dyn #skc::BufferOn<SkcApi, #contents>)
            }
        }
        (Passing::Value | Passing::Local(_) | Passing::Borrowing(_), _) => quote!(#ty),
        (Passing::Global { writes: true, .. }, true) => quote!(&'a mut dyn #skc::AnyBufferMut),
        (Passing::Global { .. } | Passing::Constant(_), true) => quote!(&'a dyn #skc::AnyBuffer),
        (Passing::Global { element, writes: true }, false) => {
            quote!(&'a mut dyn #skc::DeviceBufferMut<#element>)
        }
        (Passing::Global { element, .. } | Passing::Constant(element), false) => {
            quote!(&'a dyn #skc::DeviceBuffer<#element>)
        }
        (Passing::Image { writes: true, .. }, _) => quote!(&'a mut dyn #skc::DeviceImage),
        (Passing::Image { writes: false, .. }, _) => quote!(&'a dyn #skc::DeviceImage),
        (Passing::Sampler, _) => quote!(&'a dyn #skc::DeviceSampler),
    };
    let given = match option {
        Some(option) => quote!(#option<#given>),
        None => given,
    };
    let pattern = if is_refused(apis, parameter) { quote!(_) } else { quote!(#ident) };
    quote!(#(#attributes)* #pattern: #given)
}

/// A refused parameter is still declared, so that calls add no errors, but it is not passed.
fn is_refused(apis: Apis, Parameter { option, passing, .. }: &Parameter) -> bool {
    match passing {
        Passing::Borrowing(_) => true,
        Passing::Global { .. } | Passing::Constant(_) => false,
        Passing::Value => option.is_some(),
        _ => option.is_some() || apis != Apis::OpenCl,
    }
}

/// The statement that leaves the call with nothing borrowed, since its type may hide no lifetime.
///
/// An object's reference is swapped for its argument. A value is required to be `Shared`, in the
/// description's own words, so that rustc reports an elided lifetime once and goes no further.
pub(super) fn unborrow(skc: &Crate, apis: Apis, parameter: &Parameter) -> Option<TokenStream> {
    let Parameter { ident, attributes, option, ty, passing, .. } = parameter;
    let private = quote!(#skc::__private);
    let statement = match passing {
        _ if is_refused(apis, parameter) => return None,
        Passing::Value => quote!(let _ = #private::Link::to::<#ty>;),
        Passing::Local(_) if passing.points_to_void() => return None,
        Passing::Local(element) => quote!(let _ = #private::Link::to::<#element>;),
        _ if apis != Apis::OpenCl => {
            let lend = if passing.writes_buffer() { quote!(lend_mut) } else { quote!(lend) };
            let buffer = match option {
                Some(_) => quote!(#ident),
                None => quote!(::core::option::Option::Some(#ident)),
            };
            quote!(let #ident = #private::#lend(#buffer);)
        }
        _ if option.is_some() => quote!(let #ident = #private::optional_argument(#ident);),
        _ => quote!(let #ident = #ident.argument();),
    };
    let cfgs = cfgs(attributes);
    Some(quote!(#cfgs #statement))
}

/// The statement that gives the argument to `take`.
pub(super) fn hand_over(
    skc: &Crate,
    apis: Apis,
    parameter: &Parameter,
    take: &Ident,
) -> Option<TokenStream> {
    let Parameter { ident, attributes, passing, .. } = parameter;
    let argument = match passing {
        _ if is_refused(apis, parameter) => return None,
        Passing::Value => quote!(#skc::__private::Argument::value(&#ident)),
        Passing::Local(_) => quote!(#skc::__private::local_argument(&#ident)),
        _ => quote!(#ident),
    };
    let cfgs = cfgs(attributes);
    Some(quote!(#cfgs #take(#argument);))
}
