//! The little Rust syntax that the macros must understand.

mod attribute;
mod generics;
mod run;

pub(crate) use attribute::Attribute;
pub(crate) use generics::{GenericKind, Generics};
pub(crate) use run::{expression, is_punct, is_word, keep_precedence, run_until, ty};

use proc_macro2::{Delimiter, Group, Ident, TokenStream, TokenTree};
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Parser, Result};
use syn::{Token, token};

/// Parses `pub`, `pub(crate)` and the like, or nothing.
pub(crate) fn visibility(input: ParseStream) -> Result<TokenStream> {
    if !input.peek(Token![pub]) {
        return Ok(TokenStream::new());
    }
    let keyword = Ident::parse_any(input)?;
    // In `pub (u8, u8)` the parentheses are a tuple field's type.
    let inside =
        input.cursor().group(Delimiter::Parenthesis).and_then(|(inside, ..)| inside.ident());
    let is_restricted = inside.is_some_and(|(word, rest)| {
        word == "in" || (rest.eof() && (word == "crate" || word == "super" || word == "self"))
    });
    let scope = if is_restricted { Some(group(input)?) } else { None };
    Ok(quote!(#keyword #scope))
}

/// Parses a bracketed group of any kind, looking through a macro's invisible ones.
pub(crate) fn group(input: ParseStream) -> Result<Group> {
    let mut tree: TokenTree = input.parse()?;
    loop {
        tree = match tree {
            TokenTree::Group(group) if group.delimiter() != Delimiter::None => return Ok(group),
            TokenTree::Group(invisible) => syn::parse2(invisible.stream())?,
            other => return Err(syn::Error::new(other.span(), "expected brackets")),
        };
    }
}

/// Parses what a group holds as a list with commas between.
pub(crate) fn list<T>(
    group: &Group,
    mut each: impl FnMut(ParseStream) -> Result<T>,
) -> Result<Vec<T>> {
    let all = |input: ParseStream| {
        let mut items = Vec::new();
        while !input.is_empty() {
            items.push(each(input)?);
            if !input.is_empty() {
                input.parse::<token::Comma>()?;
            }
        }
        Ok(items)
    };
    all.parse2(group.stream())
}

/// Whether a word occurs in a tree, at any depth.
pub(crate) fn mentions(tree: &TokenTree, word: &str) -> bool {
    match tree {
        TokenTree::Group(group) => group.stream().into_iter().any(|tree| mentions(&tree, word)),
        other => is_word(other, word),
    }
}

/// An identifier's text, without any `r#`.
pub(crate) fn text(ident: &Ident) -> String {
    let text = ident.to_string();
    text.strip_prefix("r#").map_or_else(|| text.clone(), str::to_owned)
}
