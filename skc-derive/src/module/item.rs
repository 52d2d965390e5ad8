//! Splits the inside of a module, an `impl` or an `extern` block into items.

use proc_macro2::{Delimiter, Group, Ident, Span, TokenStream, TokenTree};
use quote::{ToTokens, quote};
use syn::parse::{ParseStream, Parser, Result};

use crate::syntax::{self, Attribute, is_punct, is_word};

pub(super) struct Block {
    /// The inner ones.
    pub(super) attributes: Vec<Attribute>,
    pub(super) items: Vec<Item>,
    span: Span,
}

pub(super) struct Item {
    pub(super) attributes: Vec<Attribute>,
    pub(super) visibility: TokenStream,
    pub(super) kind: Kind,
    /// All that follows the visibility.
    pub(super) tokens: Vec<TokenTree>,
}

pub(super) enum Kind {
    /// A struct, a union or an enum.
    Type {
        ident: Ident,
        is_generic: bool,
    },
    Alias {
        ident: Ident,
        is_generic: bool,
    },
    Constant(Ident),
    /// An `impl` of no trait, with the last name in its type if that has no arguments.
    InherentImpl(Option<Ident>, Group),
    /// `extern "OpenCL" { ... }`.
    Kernels(Group),
    /// What may hold or bring in exports that a macro cannot see.
    Opaque(Opaque),
    /// Functions, traits and the like, which only the host has.
    Host,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Opaque {
    MacroCall,
    Use,
    Module,
    Static,
}

impl Block {
    pub(super) fn parse(braces: Group) -> Result<Self> {
        let parse = |input: ParseStream| {
            let attributes = Attribute::parse_inner(input)?;
            let mut items = Vec::new();
            while !input.is_empty() {
                items.push(Item::parse(input)?);
            }
            Ok(Self { attributes, items, span: braces.span() })
        };
        parse.parse2(braces.stream())
    }

    /// The block's own braces and inner attributes, around other items.
    pub(super) fn around(&self, items: TokenStream) -> Group {
        let attributes = self.attributes.iter().filter(|attribute| attribute.name != "skc");
        let mut braces = Group::new(Delimiter::Brace, quote!(#(#attributes)* #items));
        braces.set_span(self.span);
        braces
    }
}

impl Item {
    fn parse(input: ParseStream) -> Result<Self> {
        let attributes = Attribute::parse_outer(input)?;
        let visibility = syntax::visibility(input)?;
        // Taking words one by one also steps into the invisible group around a macro's `$item`.
        let mut tokens = input.step(|cursor| {
            let (mut cursor, mut words) = (*cursor, Vec::new());
            while let Some((word, next)) = cursor.ident() {
                words.push(TokenTree::Ident(word));
                cursor = next;
            }
            Ok((words, cursor))
        })?;
        let words: Vec<String> = tokens.iter().map(ToString::to_string).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();

        if matches!(words[..], ["const", _] | ["static" | "type" | "use", ..])
            && words != ["const", "extern"]
        {
            while !tokens.last().is_some_and(|tree| is_punct(tree, ';')) {
                tokens.push(input.parse()?);
            }
            if let ("const" | "static", Some(equals)) =
                (words[0], tokens.iter().position(|tree| is_punct(tree, '=')))
            {
                let value = tokens.split_off(equals);
                tokens.extend(syntax::keep_precedence(&value));
            }
        } else {
            tokens.extend(syntax::run_until(input, |tree| {
                braces(tree).is_some() || is_punct(tree, ';')
            })?);
            tokens.push(input.parse()?);
        }
        Ok(Self { attributes, visibility, kind: Kind::of(&words, &tokens), tokens })
    }

    /// `pub(crate)` counts, or following the `unreachable_pub` lint would empty the header.
    pub(super) fn is_public(&self) -> bool {
        !self.visibility.is_empty()
    }

    pub(super) fn cfgs(&self) -> TokenStream {
        cfgs(&self.attributes)
    }

    /// The item's attributes and visibility, without those that only this macro knows.
    pub(super) fn head(&self) -> TokenStream {
        let is_ours =
            |attribute: &Attribute| attribute.name == "skc" || attribute.lists("cfg_attr", "skc");
        let attributes = self.attributes.iter().filter(|attribute| !is_ours(attribute));
        let visibility = &self.visibility;
        quote!(#(#attributes)* #visibility)
    }

    /// The item, with these in place of its own `#[skc(...)]` options.
    pub(super) fn with_options(&self, options: &[TokenStream]) -> TokenStream {
        let Self { attributes, visibility, tokens, .. } = self;
        let others = attributes.iter().filter(|attribute| attribute.name != "skc");
        let options = (!options.is_empty()).then(|| quote!(#[skc(#(#options),*)]));
        quote!(#(#others)* #options #visibility #(#tokens)*)
    }
}

impl ToTokens for Item {
    fn to_tokens(&self, tokens: &mut TokenStream) {
        tokens.extend(self.head());
        tokens.extend(self.tokens.iter().cloned());
    }
}

impl Kind {
    fn of(words: &[&str], tokens: &[TokenTree]) -> Self {
        let rest = &tokens[words.len()..];
        let is_generic = is_punct(&rest[0], '<');
        let block = tokens.last().and_then(braces).cloned();
        let second = match tokens.get(1) {
            Some(TokenTree::Ident(ident)) => Some(ident.clone()),
            _ => None,
        };
        match (words, second, block) {
            (["struct" | "union" | "enum", ..], Some(ident), _) => Self::Type { ident, is_generic },
            (["type", ..], Some(ident), _) => Self::Alias { ident, is_generic },
            (["const", name], Some(ident), None) if *name != "_" => Self::Constant(ident),
            (["impl", ..], _, Some(block)) if !tokens.iter().any(|tree| is_word(tree, "for")) => {
                let is_plain = !tokens.iter().any(|tree| is_punct(tree, '<'));
                Self::InherentImpl(last_word(&tokens[tokens.len() - 2]).filter(|_| is_plain), block)
            }
            (["extern"] | ["unsafe", "extern"], _, Some(block))
                if rest[0].to_string() == "\"OpenCL\"" =>
            {
                Self::Kernels(block)
            }
            (["use", ..], ..) => Self::Opaque(Opaque::Use),
            (["mod", ..], ..) => Self::Opaque(Opaque::Module),
            (["static", ..], ..) => Self::Opaque(Opaque::Static),
            (["macro_rules" | "impl"], ..) => Self::Host,
            ([] | [_], ..) if rest.iter().any(|tree| is_punct(tree, '!')) => {
                Self::Opaque(Opaque::MacroCall)
            }
            _ => Self::Host,
        }
    }
}

fn last_word(tree: &TokenTree) -> Option<Ident> {
    match tree {
        TokenTree::Ident(ident) => Some(ident.clone()),
        TokenTree::Group(invisible) => last_word(&invisible.stream().into_iter().last()?),
        _ => None,
    }
}

fn braces(tree: &TokenTree) -> Option<&Group> {
    let TokenTree::Group(group) = tree else { return None };
    // A macro's `$body:block` is braces inside an invisible group.
    let is_block =
        || matches!(&Vec::from_iter(group.stream())[..], [only] if braces(only).is_some());
    (group.delimiter() == Delimiter::Brace || (group.delimiter() == Delimiter::None && is_block()))
        .then_some(group)
}

pub(super) fn cfgs(attributes: &[Attribute]) -> TokenStream {
    attributes
        .iter()
        .filter(|attribute| attribute.name == "cfg")
        .map(ToTokens::to_token_stream)
        .collect()
}
