//! The macros behind `skc-types`. Depend on that crate, which documents and re-exports them.
//!
//! Each macro has the same stages, one to a file: `parse` turns syn's syntax tree into the `ast`,
//! `check` applies the rules, and `expand` writes constant data wherever it can. Types and
//! expressions are passed on unevaluated, since what they mean is for rustc to say.

mod attributes;
mod derive;
mod emit;
mod errors;
mod fragments;
mod module;
mod name;
mod options;
mod repr;
mod spelling;
mod vocabulary;

use proc_macro::TokenStream;

#[expect(missing_docs, reason = "documented at its re-export, where the examples compile")]
#[proc_macro_derive(Shared, attributes(skc))]
pub fn shared(input: TokenStream) -> TokenStream {
    derive::expand(input.into()).into()
}

#[expect(missing_docs, reason = "documented at its re-export, where the examples compile")]
#[proc_macro_attribute]
pub fn module(arguments: TokenStream, input: TokenStream) -> TokenStream {
    module::expand(arguments.into(), input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn vocabulary(input: TokenStream) -> TokenStream {
    vocabulary::expand(input.into()).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn argument_hashes(root: TokenStream) -> TokenStream {
    spelling::expand(root.into()).into()
}
