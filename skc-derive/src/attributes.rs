//! The language's own attributes, as far as they matter to the macros.

use proc_macro2::{TokenStream, TokenTree};
use quote::quote;
use syn::parse::{ParseStream, Result};
use syn::punctuated::Punctuated;
use syn::{Attribute, Meta, Path, Token};

/// Whether `test` holds for an attribute, or for one that it applies through `cfg_attr`.
pub(crate) fn may_apply(attribute: &Attribute, test: &dyn Fn(&Meta) -> bool) -> bool {
    test(&attribute.meta) || carries(&attribute.meta, test)
}

/// Whether this is a `cfg_attr` that applies an attribute for which `test` holds.
pub(crate) fn carries(meta: &Meta, test: &dyn Fn(&Meta) -> bool) -> bool {
    let Meta::List(list) = meta else { return false };
    let after_condition = |input: ParseStream| {
        until_comma(input)?;
        input.parse::<Token![,]>()?;
        Punctuated::<Meta, Token![,]>::parse_terminated(input)
    };
    // rustc reports a `cfg_attr` that is malformed.
    let is_match = |carried: &Meta| test(carried) || carries(carried, test);
    list.path.is_ident("cfg_attr")
        && list.parse_args_with(after_condition).is_ok_and(|all| all.iter().any(is_match))
}

/// Takes the tokens before the next comma, or the rest.
pub(crate) fn until_comma(input: ParseStream) -> Result<TokenStream> {
    let mut tokens = TokenStream::new();
    while !input.is_empty() && !input.peek(Token![,]) {
        tokens.extend([input.parse::<TokenTree>()?]);
    }
    Ok(tokens)
}

pub(crate) fn is_skc(meta: &Meta) -> bool {
    meta.path().is_ident("skc")
}

pub(crate) fn is_cfg(meta: &Meta) -> bool {
    meta.path().is_ident("cfg")
}

/// The `#[cfg]` attributes among these.
pub(crate) fn cfgs(attributes: &[Attribute]) -> TokenStream {
    let cfgs = attributes.iter().filter(|attribute| is_cfg(&attribute.meta));
    cfgs.map(|Attribute { meta, .. }| quote!(#[#meta])).collect()
}

/// Removes each `#[skc]`, which rustc does not know.
pub(crate) fn remove_options(attributes: &mut Vec<Attribute>) {
    attributes.retain(|attribute| !may_apply(attribute, &is_skc));
}

/// Whether a type derives `Shared` under every `cfg`, so that it can always have options.
pub(crate) fn derives_shared(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| lists(&attribute.meta, "derive", "Shared"))
}

/// Whether an item is deprecated, or is allowed to use what is. The code made for it then is too.
pub(crate) fn allows_deprecated(attributes: &[Attribute]) -> bool {
    let is_allowance = |meta: &Meta| {
        let silences = |level| lists(meta, level, "deprecated") || lists(meta, level, "warnings");
        meta.path().is_ident("deprecated") || silences("allow") || silences("expect")
    };
    attributes.iter().any(|attribute| may_apply(attribute, &is_allowance))
}

/// Whether this is `name(...)`, and the path of one of its arguments ends in `argument`.
fn lists(meta: &Meta, name: &str, argument: &str) -> bool {
    let Meta::List(list) = meta else { return false };
    let is_it = |path: &Path| path.segments.last().is_some_and(|last| last.ident == argument);
    list.path.is_ident(name)
        && list
            .parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated)
            .is_ok_and(|all| all.iter().map(Meta::path).any(is_it))
}
