//! `#[name arguments]` and `#![name arguments]`.

use proc_macro2::{Delimiter, Group, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote_spanned};
use syn::Token;
use syn::parse::{ParseStream, Result};

#[derive(Clone)]
pub(crate) struct Attribute {
    /// The first segment of its path.
    pub(crate) name: String,
    pub(crate) span: Span,
    /// All that follows the name.
    pub(crate) arguments: Vec<TokenTree>,
    pound: Span,
    is_inner: bool,
    brackets: Group,
}

impl Attribute {
    pub(crate) fn parse_outer(input: ParseStream) -> Result<Vec<Self>> {
        Self::parse_all(input, false)
    }

    pub(crate) fn parse_inner(input: ParseStream) -> Result<Vec<Self>> {
        Self::parse_all(input, true)
    }

    fn parse_all(input: ParseStream, is_inner: bool) -> Result<Vec<Self>> {
        let mut attributes = Vec::new();
        while input.peek(Token![#]) && input.peek2(Token![!]) == is_inner {
            let pound = input.parse::<Token![#]>()?.span;
            if is_inner {
                input.parse::<Token![!]>()?;
            }
            let brackets = super::group(input)?;
            let mut arguments = Vec::from_iter(brackets.stream());
            // A `macro_rules!` macro wraps each `$meta` in an invisible group.
            while let [TokenTree::Group(invisible)] = &arguments[..] {
                arguments = Vec::from_iter(invisible.stream());
            }
            if arguments.is_empty() {
                return Err(syn::Error::new(brackets.span(), "expected an attribute"));
            }
            let first = arguments.remove(0);
            let (name, span) = (first.to_string(), first.span());
            attributes.push(Self { name, span, arguments, pound, is_inner, brackets });
        }
        Ok(attributes)
    }

    /// The parentheses of `#[name(...)]`.
    pub(crate) fn parentheses(&self) -> Result<&Group> {
        match &self.arguments[..] {
            [TokenTree::Group(group)] if group.delimiter() == Delimiter::Parenthesis => Ok(group),
            _ => Err(syn::Error::new(self.span, format_args!("expected `#[{}(...)]`", self.name))),
        }
    }

    /// Whether this is `#[name(...)]` with `word` anywhere inside.
    pub(crate) fn lists(&self, name: &str, word: &str) -> bool {
        self.name == name && self.arguments.iter().any(|tree| super::mentions(tree, word))
    }
}

impl ToTokens for Attribute {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        let bang = self.is_inner.then(|| quote_spanned!(self.pound=> !));
        let brackets = &self.brackets;
        tokens
            .extend([quote_spanned!(self.pound=> #), quote_spanned!(self.pound=> #bang #brackets)]);
    }
}
