//! `#[derive(Shared)]`.

mod accessors;
mod ast;
mod check;
mod expand;
mod parse;

use proc_macro2::TokenStream;

use crate::errors::Errors;

pub(crate) fn expand(input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let input = match syn::parse2(input) {
        Ok(input) => parse::input(input, &mut errors),
        Err(error) => return error.into_compile_error(),
    };
    check::input(&input, &mut errors);
    if errors.count() == 0 { expand::input(&input) } else { expand::fallback(&input, errors) }
}
