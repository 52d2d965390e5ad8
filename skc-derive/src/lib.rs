//! The macros behind `skc-types`. Depend on that crate, which documents and re-exports them.

mod vocabulary;

use proc_macro::TokenStream;

#[doc(hidden)]
#[proc_macro]
pub fn vocabulary(input: TokenStream) -> TokenStream {
    vocabulary::expand(input.into()).into()
}
