//! A declaration in `extern "OpenCL"` becomes a description, and a function that returns a call.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use skc_names::Role;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser, Result};
use syn::{Token, token};

use super::item::{self, Item};
use crate::emit::{self, Crate, blame};
use crate::errors::Errors;
use crate::options::{CName, Options, Place};
use crate::syntax::{self, Attribute};

const KERNEL: Place = Place { what: "a kernel", keys: &["name"] };
const PARAMETER: Place = Place { what: "a parameter", keys: &["name", "volatile", "const"] };

pub(super) struct Kernel {
    ident: Ident,
    name: CName,
    options: Options,
    parameters: Vec<Parameter>,
}

struct Parameter {
    ident: Ident,
    name: CName,
    options: Options,
    cfgs: TokenStream,
    ty: TokenStream,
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

    pub(super) fn expand(
        &self,
        skc: &Crate,
        cfgs: &TokenStream,
        declaration: &Item,
    ) -> TokenStream {
        let Self { ident, name, options, parameters } = self;
        let take = Ident::new("take", Span::mixed_site());
        let (mut described, mut declared, mut passed) = (Vec::new(), Vec::new(), Vec::new());
        for Parameter { ident, name, options, cfgs, ty } in parameters {
            let (path, span) = (skc.at(ident.span()), blame(ident.span()));
            let volatile = options.has("volatile").then(|| quote_spanned!(span=> .volatile()));
            let constant = options.has("const").then(|| quote_spanned!(span=> .constant()));
            let docs = emit::docs(options);
            described.push(quote_spanned! {span=>
                #cfgs #path::description::Parameter::new::<#ty>(#name) #volatile #constant #docs
            });
            declared.push(quote!(#cfgs #ident: <#ty as #skc::KernelParameter>::Given<'a>));
            passed.push(quote!(#cfgs #take(<#ty as #skc::KernelParameter>::argument(&#ident));));
        }
        let item = emit::item(skc, ident, name, options, "");
        let (constant, head) = (self.constant(), declaration.head());
        quote! {
            #cfgs
            const #constant: &#skc::description::Kernel =
                &#skc::description::Kernel::new(#item, &[#(#described),*]);

            #cfgs
            #[inline]
            #[allow(clippy::too_many_arguments)]
            #head fn #ident<'a>(#(#declared),*) -> #skc::Call<impl #skc::Arguments + use<'a>> {
                #skc::Call {
                    kernel: #constant,
                    arguments: move |#take: &mut dyn ::core::ops::FnMut(#skc::Argument)| { #(#passed)* },
                }
            }
        }
    }
}

impl Parameter {
    fn parse(input: ParseStream, errors: &mut Errors) -> Result<Self> {
        let attributes = Attribute::parse_outer(input)?;
        let options = Options::parse(&attributes, &PARAMETER, errors);
        if !(input.peek(syn::Ident) && input.peek2(Token![:])) {
            return Err(input.error("write each parameter as `name: Type`"));
        }
        let (ident, _): (Ident, Token![:]) = (input.parse()?, input.parse()?);
        let name = options.c_name("", &ident);
        name.check(Role::Member, errors);
        Ok(Self { ident, name, options, cfgs: item::cfgs(&attributes), ty: syntax::ty(input)? })
    }
}
