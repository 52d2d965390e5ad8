//! Generic parameters and `where` clauses.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Result};
use syn::{Lifetime, Token};

use super::{Attribute, is_punct, run_until};

#[derive(Default)]
pub(crate) struct Generics {
    pub(crate) parameters: Vec<GenericParameter>,
    /// What follows `where`.
    pub(crate) predicates: TokenStream,
}

pub(crate) struct GenericParameter {
    pub(crate) kind: GenericKind,
    pub(crate) name: Ident,
    /// Its bounds or its type, with the colon and without any default.
    bounds: TokenStream,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum GenericKind {
    Lifetime,
    Type,
    Const,
}

impl Generics {
    /// Parses `<...>`, if it is there.
    pub(crate) fn parse(input: ParseStream) -> Result<Self> {
        let mut generics = Self::default();
        if input.parse::<Option<Token![<]>>()?.is_none() {
            return Ok(generics);
        }
        while input.parse::<Option<Token![>]>>()?.is_none() {
            Attribute::parse_outer(input)?;
            let (kind, name) = if input.peek(Lifetime) {
                (GenericKind::Lifetime, input.parse::<Lifetime>()?.ident)
            } else if input.parse::<Option<Token![const]>>()?.is_some() {
                (GenericKind::Const, Ident::parse_any(input)?)
            } else {
                (GenericKind::Type, Ident::parse_any(input)?)
            };
            let bounds = run_until(input, |tree| ",>=".chars().any(|end| is_punct(tree, end)))?;
            run_until(input, |tree| is_punct(tree, ',') || is_punct(tree, '>'))?;
            input.parse::<Option<Token![,]>>()?;
            generics.parameters.push(GenericParameter { kind, name, bounds });
        }
        Ok(generics)
    }

    /// Parses `where ...`, if it is there.
    pub(crate) fn parse_where(&mut self, input: ParseStream) -> Result<()> {
        if input.parse::<Option<Token![where]>>()?.is_some() {
            self.predicates = run_until(input, |tree| match tree {
                TokenTree::Group(group) => group.delimiter() == Delimiter::Brace,
                other => is_punct(other, ';'),
            })?;
        }
        Ok(())
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.parameters.is_empty()
    }

    /// The parameters as they follow `impl`, and as they follow the type's name.
    pub(crate) fn split(&self) -> (TokenStream, TokenStream) {
        let (mut declared, mut named) = (Vec::new(), Vec::new());
        for GenericParameter { kind, name, bounds } in &self.parameters {
            let tick = (*kind == GenericKind::Lifetime)
                .then(|| proc_macro2::Punct::new('\'', proc_macro2::Spacing::Joint));
            let keyword = (*kind == GenericKind::Const).then(|| quote!(const));
            declared.push(quote!(#keyword #tick #name #bounds));
            named.push(quote!(#tick #name));
        }
        (quote!(<#(#declared),*>), quote!(<#(#named),*>))
    }

    /// Whether a type depends on any of the parameters.
    pub(crate) fn occur_in(&self, ty: &TokenStream) -> bool {
        ty.clone().into_iter().any(|tree| match tree {
            TokenTree::Group(group) => self.occur_in(&group.stream()),
            TokenTree::Ident(ident) => {
                ident == "Self" || self.parameters.iter().any(|parameter| parameter.name == ident)
            }
            _ => false,
        })
    }
}
