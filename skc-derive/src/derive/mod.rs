//! `#[derive(Shared)]`.

mod ast;
mod bits;
mod check;
mod expand;
mod parse;
mod repr;

use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};

use crate::errors::Errors;

pub(crate) use parse::NEWTYPE;

pub(crate) fn expand(input: TokenStream) -> TokenStream {
    let mut errors = Errors::default();
    let parse = |input: ParseStream| parse::input(input, &mut errors);
    let input = match parse.parse2(input) {
        Ok(input) => input,
        Err(error) => return error.into_compile_error(),
    };
    check::input(&input, &mut errors);
    if errors.count() == 0 { expand::input(&input) } else { expand::fallback(&input, errors) }
}
