//! `#[module]`.
//!
//! It sees items before `cfg` and other macros act on them, so it copies each item's `cfg`s to
//! what it emits for that item, and refuses what it cannot see into.

mod ast;
mod check;
mod expand;
mod parse;

use proc_macro2::TokenStream;

use crate::errors::Errors;

pub(crate) fn expand(arguments: TokenStream, input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    if let Some(first) = arguments.into_iter().next() {
        errors.at(first.span(), "options go in `#[skc(...)]`, below this attribute");
    }
    let module = parse::module(input.clone(), &mut errors);
    // The module is expanded despite its mistakes, so that code that uses it adds none of its own.
    let mut output = match errors.keep(module) {
        Some(module) => {
            check::module(&module, &mut errors);
            expand::module(module)
        }
        None => input,
    };
    output.extend(errors.into_tokens());
    output
}
