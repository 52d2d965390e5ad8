//! One parameter of a kernel.
//!
//! How it is passed is read from its spelling, as the address space is in C. That keeps the
//! generated signature plain, and gives a bad element type one error. An alias cannot mislead it:
//! whatever is taken for a value must be `Shared`, which no reference, `Constant` or `Local` is.

use proc_macro2::{Delimiter, Ident, TokenStream, TokenTree};
use quote::{quote, quote_spanned};
use skc_names::Role;
use syn::Token;
use syn::parse::{ParseStream, Result};

use super::item;
use crate::emit::{self, Crate, blame};
use crate::errors::Errors;
use crate::options::{CName, Options, Place};
use crate::syntax::{self, Attribute, is_punct, is_word};

const PARAMETER: Place = Place { what: "a parameter", keys: &["name", "volatile", "const"] };

pub(super) struct Parameter {
    ident: Ident,
    name: CName,
    options: Options,
    cfgs: TokenStream,
    /// Those that are for rustc, `cfgs` included.
    attributes: Vec<Attribute>,
    /// As it is written.
    ty: TokenStream,
    passing: Passing,
    /// The type of the value, the elements or the image.
    inner: TokenStream,
}

#[derive(Clone, Copy)]
enum Passing {
    Value,
    Global { writes: bool },
    Constant,
    Local,
    Image { writes: bool },
    Sampler,
}

impl Parameter {
    pub(super) fn parse(input: ParseStream, errors: &mut Errors) -> Result<Self> {
        let mut attributes = Attribute::parse_outer(input)?;
        let options = Options::parse(&attributes, &PARAMETER, errors);
        if !(input.peek(syn::Ident) && input.peek2(Token![:])) {
            return Err(input.error("write each parameter as `name: Type`"));
        }
        let (ident, _): (Ident, Token![:]) = (input.parse()?, input.parse()?);
        let name = options.c_name("", &ident);
        name.check(Role::Member, errors);
        let ty = syntax::ty(input)?;
        let (passing, inner) = classify(ty.clone());
        let cfgs = item::cfgs(&attributes);
        attributes.retain(|attribute| {
            attribute.name != "doc"
                && attribute.name != "skc"
                && !attribute.lists("cfg_attr", "skc")
        });
        Ok(Self { ident, name, options, cfgs, attributes, ty, passing, inner })
    }

    pub(super) fn c_name(&self) -> &str {
        &self.name.text
    }

    pub(super) fn description(&self, skc: &Crate) -> TokenStream {
        let Self { ident, name, options, cfgs, ty, inner, .. } = self;
        let link = quote!(#skc::__private::Link::to::<#inner>());
        let passing = match self.passing {
            Passing::Value => quote!(Value(#link)),
            Passing::Global { writes } => quote!(Global(#link, #writes)),
            Passing::Local => quote!(Local(#link)),
            Passing::Image { writes } => {
                quote!(Image(<#inner as #skc::__private::ImageType>::KIND, #writes))
            }
            // Nothing else names these two types, and they must be the ones that they look like.
            Passing::Constant => quote!(constant(#link, ::core::marker::PhantomData::<#ty>)),
            Passing::Sampler => quote!(sampler(::core::marker::PhantomData::<#ty>)),
        };
        let (path, span) = (skc.at(ident.span()), blame(ident.span()));
        let volatile = options.has("volatile").then(|| quote_spanned!(span=> .volatile()));
        let constant = options.has("const").then(|| quote_spanned!(span=> .constant()));
        let docs = emit::docs(options);
        quote_spanned! {span=>
            #cfgs #path::__private::Parameter::new(#name, #skc::__private::Passing::#passing) #volatile #constant #docs
        }
    }

    /// The parameter of the Rust function, whose borrows last for `'a`.
    pub(super) fn declaration(&self, skc: &Crate) -> TokenStream {
        let Self { ident, attributes, ty, inner, .. } = self;
        let given = match self.passing {
            Passing::Value | Passing::Local => ty.clone(),
            Passing::Global { writes: true } => quote!(&'a mut dyn #skc::DeviceBufferMut<#inner>),
            Passing::Global { writes: false } | Passing::Constant => {
                quote!(&'a dyn #skc::DeviceBuffer<#inner>)
            }
            Passing::Image { writes: true } => quote!(&'a mut dyn #skc::DeviceImage),
            Passing::Image { writes: false } => quote!(&'a dyn #skc::DeviceImage),
            Passing::Sampler => quote!(&'a dyn #skc::DeviceSampler),
        };
        quote!(#(#attributes)* #ident: #given)
    }

    /// The statement that swaps an object's reference for its handle, so that no lifetime is hidden.
    pub(super) fn take_handle(&self) -> Option<TokenStream> {
        let Self { ident, cfgs, .. } = self;
        let is_object = !matches!(self.passing, Passing::Value | Passing::Local);
        is_object.then(|| quote!(#cfgs let #ident = #ident.handle();))
    }

    /// The statement that gives the argument to `take`.
    pub(super) fn hand_over(&self, skc: &Crate, take: &Ident) -> TokenStream {
        let Self { ident, cfgs, .. } = self;
        let argument = match self.passing {
            Passing::Value => quote!(Argument::value(&#ident)),
            Passing::Local => quote!(local_argument(&#ident)),
            _ => quote!(Argument::Object(#ident)),
        };
        quote!(#cfgs #take(#skc::__private::#argument);)
    }
}

fn classify(ty: TokenStream) -> (Passing, TokenStream) {
    let trees = visible(Vec::from_iter(ty.clone()));
    let tokens = |trees: &[TokenTree]| TokenStream::from_iter(trees.iter().cloned());
    match &trees[..] {
        [and, rest @ ..] if is_punct(and, '&') => {
            let rest = if rest.first().is_some_and(|tick| is_punct(tick, '\'')) {
                &rest[2..]
            } else {
                rest
            };
            let writes = rest.first().is_some_and(|first| is_word(first, "mut"));
            match &visible(rest[usize::from(writes)..].to_vec())[..] {
                [TokenTree::Group(slice)]
                    if slice.delimiter() == Delimiter::Bracket && !is_array(slice) =>
                {
                    (Passing::Global { writes }, slice.stream())
                }
                [.., last] if is_word(last, "Sampler") => (Passing::Sampler, ty),
                image => (Passing::Image { writes }, tokens(image)),
            }
        }
        _ => {
            match trees.iter().position(|tree| is_punct(tree, '<')).map(|open| trees.split_at(open))
            {
                Some(([.., name], [_, element @ .., _])) if is_word(name, "Constant") => {
                    (Passing::Constant, tokens(element))
                }
                Some(([.., name], [_, element @ .., _])) if is_word(name, "Local") => {
                    (Passing::Local, tokens(element))
                }
                _ => (Passing::Value, ty),
            }
        }
    }
}

/// Looks through the invisible group around a `macro_rules!` fragment.
fn visible(trees: Vec<TokenTree>) -> Vec<TokenTree> {
    match &trees[..] {
        [TokenTree::Group(group)] if group.delimiter() == Delimiter::None => {
            visible(Vec::from_iter(group.stream()))
        }
        _ => trees,
    }
}

fn is_array(brackets: &proc_macro2::Group) -> bool {
    brackets.stream().into_iter().any(|tree| is_punct(&tree, ';'))
}
