//! `#[skc(bits(name: type = width, ...))]`: its syntax, its rules and its accessors.

use std::collections::HashSet;

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use skc_names::Role;
use syn::Token;

use super::ast::{Field, Input};
use crate::emit::{self, Crate, blame};
use crate::errors::Errors;
use crate::options::{Options, Place};
use crate::syntax::{self, Attribute};

pub(super) struct BitField {
    pub(super) ident: Ident,
    options: Options,
    ty: TokenStream,
    width: TokenStream,
}

pub(super) fn parse(options: &Options, errors: &mut Errors) -> Vec<BitField> {
    let Some(list) = options.list("bits") else { return Vec::new() };
    let fields = syntax::list(list, |input| {
        let place = Place { what: "a bit-field", keys: &[] };
        let attributes = Attribute::parse_outer(input)?;
        if let Some(other) = attributes.iter().find(|attribute| attribute.name != "doc") {
            let remedy = "to vary the fields, put each list under its own `cfg_attr`";
            return Err(syn::Error::new(
                other.span,
                format_args!("a bit-field takes only doc comments; {remedy}"),
            ));
        }
        let options = Options::parse(&attributes, &place, errors);
        let ident: Ident = input.parse()?;
        let usage = |_| syn::Error::new(ident.span(), format!("write `{ident}: type = width`"));
        input.parse::<Token![:]>().map_err(usage)?;
        let ty = syntax::ty(input).map_err(usage)?;
        input.parse::<Token![=]>().map_err(usage)?;
        Ok(BitField { options, ty, width: syntax::expression(input).map_err(usage)?, ident })
    });
    errors.keep(fields).unwrap_or_default()
}

pub(super) fn check(
    Input { ident, options, .. }: &Input,
    fields: &[Field],
    bit_fields: &[BitField],
    prefix_is_sound: bool,
    errors: &mut Errors,
) {
    if let Some(span) = options.key("bits")
        && (fields.len() != 1 || options.has("bitflags"))
    {
        errors.at(span, "`bits` needs a struct whose one field is the word, such as `(skc_uint)`");
    }
    let prefix = if prefix_is_sound { options.type_prefix(ident) } else { String::new() };
    let mut seen = HashSet::new();
    for BitField { ident, .. } in bit_fields {
        let name =
            format!("{prefix}{}_MASK", skc_names::screaming_snake_case(&syntax::text(ident)));
        if let Err(refusal) = skc_names::check(&name, Role::Global) {
            errors.at(ident.span(), format_args!("`{name}` {refusal}; rename the bit-field"));
        } else if !seen.insert(name) {
            errors.at(ident.span(), format_args!("`{ident}` is declared twice; rename one"));
        }
    }
}

impl BitField {
    /// The associated constant that describes it.
    fn constant(&self) -> Ident {
        format_ident!(
            "__SKC_{}",
            syntax::text(&self.ident).to_uppercase(),
            span = blame(self.ident.span())
        )
    }
}

/// The call that adds the bit-fields to their word's description, if there are any.
pub(super) fn description(bit_fields: &[BitField]) -> Option<TokenStream> {
    let constants = bit_fields.iter().map(BitField::constant);
    (!bit_fields.is_empty()).then(|| quote!(.bit_fields(&[#(Self::#constants),*])))
}

pub(super) fn accessors(
    skc: &Crate,
    input: &Input,
    word: &Field,
    bit_fields: &[BitField],
) -> TokenStream {
    let Input { visibility, ident: type_name, .. } = input;
    let word_type = &word.ty;
    let member = word.ident.as_ref().map_or_else(|| quote!(0), |ident| quote!(#ident));
    let result = quote!(::core::result::Result);
    let whole = Ident::new("whole", proc_macro2::Span::mixed_site());

    let mut offset = quote!(0);
    let (mut items, mut parameters, mut steps) = (Vec::new(), Vec::new(), Vec::new());
    for field @ BitField { ident, options, ty, width } in bit_fields {
        let (name, constant) = (syntax::text(ident), field.constant());
        let (path, docs) = (skc.at(ident.span()), emit::docs(options));
        let describe = quote_spanned! {blame(ident.span())=>
            #path::__private::BitField::new::<#word_type, #ty>(#name, #offset, (#width) as _) #docs
        };
        let about = format!("The bit-field `{name}`.");
        let about = options.docs().unwrap_or_else(|| quote!(#about));
        let setter = format_ident!("with_{name}");
        let about_setter =
            format!("A copy with `{name}` replaced, or an error if it does not fit.");
        items.push(quote! {
            const #constant: #skc::__private::BitField = #describe;

            #[doc = #about]
            #[inline]
            #visibility const fn #ident(self) -> #ty {
                Self::#constant.get::<#word_type, #ty>(self.#member)
            }

            #[doc = #about_setter]
            #[inline]
            #visibility const fn #setter(self, #ident: #ty) -> #result<Self, #skc::DoesNotFit> {
                match Self::#constant.set::<#word_type, #ty>(self.#member, #ident) {
                    #result::Ok(#whole) => #result::Ok(Self { #member: #whole }),
                    #result::Err(#whole) => #result::Err(#whole),
                }
            }
        });
        parameters.push(quote!(#ident: #ty));
        steps.push(quote! {
            let #whole = match #whole.#setter(#ident) {
                #result::Ok(#whole) => #whole,
                #whole => return #whole,
            };
        });
        offset = quote!(Self::#constant.offset + Self::#constant.width);
    }
    quote! {
        impl #type_name {
            /// Packs every bit-field, or gives an error for the first that does not fit.
            #[inline]
            #[allow(clippy::too_many_arguments)]
            #visibility const fn from_fields(#(#parameters),*) -> #result<Self, #skc::DoesNotFit> {
                let #whole = Self { #member: #skc::__private::BitField::zero::<#word_type>() };
                #(#steps)*
                #result::Ok(#whole)
            }

            #(#items)*
        }
    }
}
