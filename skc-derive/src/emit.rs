//! The pieces of a description that both macros emit.

use proc_macro2::{Ident, Literal, Span, TokenStream, TokenTree};
use quote::quote;

use crate::options::{CName, Options};
use crate::syntax;

/// The path of `skc_types` in the user's crate.
pub(crate) struct Crate(TokenStream);

impl Crate {
    pub(crate) fn new(options: &Options) -> Self {
        Self(options.crate_path().cloned().unwrap_or_else(|| quote!(::skc_types)))
    }

    /// The path, placed so that an error in a call that starts with it shows at `span`.
    pub(crate) fn at(&self, span: Span) -> TokenStream {
        let place = |mut tree: TokenTree| {
            tree.set_span(tree.span().located_at(span));
            tree
        };
        self.0.clone().into_iter().map(place).collect()
    }
}

impl quote::ToTokens for Crate {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        self.0.to_tokens(tokens);
    }
}

/// A span that shows errors at the user's token, but that lints know to be the macro's.
pub(crate) fn blame(span: Span) -> Span {
    Span::call_site().located_at(span)
}

/// An `Item`. `shape` is any further text that its fingerprint must cover.
pub(crate) fn item(
    skc: &Crate,
    rust: &Ident,
    name: &CName,
    options: &Options,
    shape: &str,
) -> TokenStream {
    let rust_name = syntax::text(rust);
    let named = (name.text != rust_name).then(|| quote!(.named(#name)));
    let (tag, tag_text) = match options.text("tag") {
        Some(tag) => (Some(quote!(.tag(#skc::__private::Tag::Other(#tag)))), tag.text),
        None if options.has("tag_only") => {
            (Some(quote!(.tag(#skc::__private::Tag::Only))), "-".into())
        }
        None => (None, String::new()),
    };
    let hash =
        Literal::u64_unsuffixed(skc_names::hash(&format!("{} {tag_text} {shape}", name.text)));
    let docs = docs(options);
    quote!(#skc::__private::Item::new(::core::module_path!(), #rust_name, #hash) #named #tag #docs)
}

/// The call that adds docs to a description, if there are any.
pub(crate) fn docs(options: &Options) -> Option<TokenStream> {
    options.docs().map(|docs| quote!(.docs(#docs)))
}
