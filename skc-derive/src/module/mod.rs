//! `#[module]`.
//!
//! It sees tokens before `cfg` and other macros act on them, so it copies each item's `cfg`s to
//! what it emits for that item, and refuses what it cannot see into.

mod exports;
mod item;
mod kernel;
mod owners;
mod parameter;

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser, Result};
use syn::{Token, token};

use self::exports::Exports;
use self::item::Block;
use crate::emit::Crate;
use crate::errors::Errors;
use crate::options::{Options, Place};
use crate::syntax::{self, Attribute};

const MODULE: Place = Place { what: "a module", keys: &["prefix", "crate"] };

pub(crate) fn expand(arguments: TokenStream, input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    if let Some(first) = arguments.into_iter().next() {
        errors.at(first.span(), "options go in `#[skc(...)]`, below this attribute");
    }
    let expand = |input: ParseStream| module(input, &mut errors);
    let expanded = expand.parse2(input.clone());
    let mut output = errors.keep(expanded).unwrap_or(input);
    output.extend(errors.into_tokens());
    output
}

fn module(input: ParseStream, errors: &mut Errors) -> Result<TokenStream> {
    let mut attributes = Attribute::parse_outer(input)?;
    let visibility = syntax::visibility(input)?;
    if !(input.peek(Token![mod]) && input.peek3(token::Brace)) {
        return Err(input.error("`#[module]` goes on an inline module: `pub mod name { ... }`"));
    }
    let (keyword, ident) = (Ident::parse_any(input)?, Ident::parse_any(input)?);
    let block = Block::parse(syntax::group(input)?)?;

    let options = Options::parse(&[&attributes[..], &block.attributes].concat(), &MODULE, errors);
    options.check_naming(errors);
    attributes.retain(|attribute| attribute.name != "skc");
    let skc = Crate::new(&options);

    let mut exports = Exports::new(&skc, &options, &block.items, errors);
    let mut items: TokenStream = block.items.iter().map(|item| exports.visit(item)).collect();
    let exports = exports.into_list();
    let docs = options.docs().unwrap_or_else(|| quote!(""));
    items.extend(quote! {
        /// This module's types, constants and kernels, for `Header::with_module`.
        #[allow(deprecated)]
        pub const MODULE: #skc::Module = #skc::__private::module(#docs, &[#(#exports),*]);

        // Lets `include_header!` take `MODULE` wherever it takes a type.
        #[doc(hidden)]
        #[allow(clippy::upper_case_acronyms)]
        pub enum MODULE {}

        impl #skc::__private::Root for MODULE {
            const EXPORTS: &'static [#skc::__private::Export] = #skc::__private::module_parts(MODULE).1;
        }
    });
    let braces = block.around(items);
    Ok(quote!(#(#attributes)* #visibility #keyword #ident #braces))
}
