//! A declaration in `extern "OpenCL"` becomes a description, and a function that returns a call.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote};
use skc_names::Role;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser, Result};
use syn::{Token, token};

use super::item::Item;
use super::parameter::Parameter;
use crate::emit::{self, Crate};
use crate::errors::Errors;
use crate::options::{CName, Options, Place};
use crate::syntax;

const KERNEL: Place = Place { what: "a kernel", keys: &["name"] };

pub(super) struct Kernel {
    ident: Ident,
    name: CName,
    options: Options,
    parameters: Vec<Parameter>,
}

impl Kernel {
    pub(super) fn parse(declaration: &Item, errors: &mut Errors) -> Result<Self> {
        let parse = |input: ParseStream| {
            if !input.peek(Token![fn]) {
                return Err(input.error("declare a kernel as `pub fn name(parameter: Type, ...);`"));
            }
            let (_, ident) = (input.parse::<Token![fn]>()?, Ident::parse_any(input)?);
            let options = Options::parse(&declaration.attributes, &KERNEL, errors);
            let name = options.c_name("", &ident);
            name.check(Role::Global, errors);
            if !input.peek(token::Paren) {
                return Err(input
                    .error("a kernel cannot be generic; use an alias such as `type Real = f32`"));
            }
            let parameters =
                syntax::list(&syntax::group(input)?, |input| Parameter::parse(input, errors))?;
            if input.peek(Token![->]) {
                errors.at(
                    input.span(),
                    "a kernel returns nothing; write results to a `&mut [T]` parameter",
                );
            } else if !input.peek(Token![;]) {
                errors.at(
                    input.span(),
                    "a kernel's body goes in its OpenCL source; end this with `;`",
                );
            }
            input.parse::<TokenStream>()?;
            Ok(Self { ident, name, options, parameters })
        };
        parse.parse2(declaration.tokens.iter().cloned().collect())
    }

    /// The constant that holds its description.
    pub(super) fn constant(&self) -> Ident {
        format_ident!("__SKC_KERNEL_{}", syntax::text(&self.ident))
    }

    /// `head` is the attributes and the visibility of the function.
    pub(super) fn expand(
        &self,
        skc: &Crate,
        cfgs: &TokenStream,
        head: &TokenStream,
    ) -> TokenStream {
        let Self { ident, name, options, parameters } = self;
        let take = Ident::new("take", Span::mixed_site());
        let described = parameters.iter().map(|parameter| parameter.description(skc));
        let declared = parameters.iter().map(|parameter| parameter.declaration(skc));
        let handles = parameters.iter().map(Parameter::take_handle);
        let passed = parameters.iter().map(|parameter| parameter.hand_over(skc, &take));
        let names: Vec<&str> = parameters.iter().map(Parameter::c_name).collect();
        let item = emit::item(skc, ident, name, options, &names.join(" "));
        let constant = self.constant();
        quote! {
            #cfgs
            const #constant: &#skc::__private::Kernel =
                &#skc::__private::Kernel::new::<MODULE>(#item, &[#(#described),*]);

            #cfgs
            #[inline]
            #[allow(clippy::too_many_arguments)]
            #head fn #ident<'a>(#(#declared),*) -> #skc::Call<'a, impl #skc::Arguments + use<>> {
                #(#handles)*
                unsafe { #skc::__private::new_call(#constant, move |#take| { #(#passed)* }) }
            }
        }
    }
}
