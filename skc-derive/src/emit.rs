//! The pieces of a description that both macros emit.

use proc_macro2::{Ident, Literal, Span, TokenStream, TokenTree};
use quote::{ToTokens, TokenStreamExt, quote};
use syn::Path;

use crate::name::unraw;
use crate::options::{Docs, Options};

/// The path of `skc_types` in the user's crate.
pub(crate) struct Crate(Vec<TokenTree>);

impl Crate {
    pub(crate) fn new(options: &Options) -> Self {
        let path = options.crate_path.as_ref();
        Self(Vec::from_iter(path.map_or_else(|| quote!(::skc_types), Path::to_token_stream)))
    }

    /// The path, placed so that an error in a call that starts with it shows at `span`.
    pub(crate) fn at(&self, span: Span) -> Self {
        let place = |mut tree: TokenTree| {
            tree.set_span(tree.span().located_at(span));
            tree
        };
        Self(self.0.iter().cloned().map(place).collect())
    }
}

impl ToTokens for Crate {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.append_all(&self.0);
    }
}

/// A span that shows errors at the user's token, but that lints know to be the macro's.
pub(crate) fn blame(span: Span) -> Span {
    Span::call_site().located_at(span)
}

/// An `Item` whose C name is `name`. `shape` is any further text that its fingerprint must cover.
pub(crate) fn item(
    skc: &Crate,
    rust: &Ident,
    name: &str,
    options: &Options,
    shape: &str,
) -> TokenStream {
    let rust_name = unraw(rust);
    let named = (name != rust_name).then(|| quote!(.named(#name)));
    let (tag, tag_text) = match (&options.tag, options.tag_only) {
        (Some(tag), _) => (Some(quote!(.tag(#skc::__private::Tag::Other(#tag)))), &*tag.text),
        (None, Some(_)) => (Some(quote!(.tag(#skc::__private::Tag::Only))), "-"),
        (None, None) => (None, ""),
    };
    let form = match (options.enumerator, options.unsuffixed) {
        (Some(_), _) => "Enumerator",
        (None, Some(_)) => "Unsuffixed",
        (None, None) => "",
    };
    let hash =
        Literal::u64_unsuffixed(skc_names::hash(&format!("{name} {tag_text} {shape}{form}")));
    let form = (!form.is_empty()).then(|| {
        let form = Ident::new(form, Span::call_site());
        quote!(.form(#skc::__private::Form::#form))
    });
    let docs = docs(&options.docs);
    quote!(#skc::__private::Item::new(::core::module_path!(), #rust_name, #hash) #named #tag #form #docs)
}

/// The call that adds docs to a description, if there are any.
pub(crate) fn docs(docs: &Docs) -> Option<TokenStream> {
    docs.text().map(|text| quote!(.docs(#text)))
}

/// The attribute that lets emitted code name deprecated items, if it is wanted.
pub(crate) fn allow_deprecated(is_wanted: bool) -> Option<TokenStream> {
    is_wanted.then(|| quote!(#[allow(deprecated)]))
}
