//! What `#[skc(bits(...))]` expands to: a constant, a getter and a setter for each bit-field.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::ast::{Field, Input};
use crate::emit::{self, Crate, blame};
use crate::name::unraw;
use crate::options::BitField;

/// The associated constant that describes a bit-field.
fn constant(BitField { ident, .. }: &BitField) -> Ident {
    format_ident!("__SKC_{}", unraw(ident).to_uppercase(), span = blame(ident.span()))
}

/// The call that adds the bit-fields to their word's description, if there are any.
pub(super) fn description(bit_fields: &[BitField]) -> Option<TokenStream> {
    let constants = bit_fields.iter().map(constant);
    (!bit_fields.is_empty()).then(|| quote!(.bit_fields(&[#(Self::#constants),*])))
}

pub(super) fn expand(skc: &Crate, input: &Input, word: &Field) -> TokenStream {
    let Input { visibility, ident: type_name, options, .. } = input;
    let word_type = &word.ty;
    let member = word.ident.as_ref().map_or_else(|| quote!(0), |ident| quote!(#ident));
    let result = quote!(::core::result::Result);
    let whole = Ident::new("whole", Span::mixed_site());

    let mut offset = quote!(0);
    let (mut items, mut parameters, mut steps) = (Vec::new(), Vec::new(), Vec::new());
    for field @ BitField { docs: about, ident, ty, width } in options.bit_fields() {
        let (name, constant) = (unraw(ident), constant(field));
        let (path, docs) = (skc.at(ident.span()), emit::docs(about));
        let describe = quote_spanned! {blame(ident.span())=>
            #path::__private::BitField::new::<#word_type, #ty>(#name, #offset, (#width) as _) #docs
        };
        let default_about = format!("The bit-field `{name}`.");
        let about = about.text().unwrap_or_else(|| quote!(#default_about));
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
    let allow = emit::allow_deprecated(input.allows_deprecated);
    quote! {
        #allow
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
