//! The macros behind `skc-types`. Depend on that crate, which documents and re-exports them.
//!
//! Each macro parses, checks and then expands, to constant data wherever it can. Types and
//! expressions pass through as tokens: what they mean is for rustc to say.

mod derive;
mod emit;
mod errors;
mod module;
mod options;
mod syntax;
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
