//! The names that Rust items have in C.

use proc_macro2::{Ident, Span, TokenStream};
use quote::ToTokens;
use skc_names::Role;

use crate::errors::Errors;

/// A C name or a part of one, and the token to blame for it.
#[derive(Clone)]
pub(crate) struct CName {
    pub(crate) text: String,
    pub(crate) span: Span,
}

impl CName {
    /// Refuses a name that OpenCL C does not allow in this role.
    pub(crate) fn check(&self, role: Role, errors: &mut Errors) {
        if let Err(refusal) = skc_names::check(&self.text, role) {
            let name = self.text.escape_debug();
            let remedy = "choose another C name with `#[skc(name = \"...\")]`";
            errors.at(self.span, format_args!("`{name}` {refusal}; {remedy}"));
        }
    }
}

impl ToTokens for CName {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.text.to_tokens(tokens);
    }
}

/// An identifier's text, without any `r#`.
pub(crate) fn unraw(ident: &Ident) -> String {
    let text = ident.to_string();
    match text.strip_prefix("r#") {
        Some(word) => word.to_owned(),
        None => text,
    }
}
