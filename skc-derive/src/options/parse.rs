//! Turns attributes into [`Options`].

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::ext::IdentExt;
use syn::parse::{Parse, ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::visit_mut::VisitMut;
use syn::{Attribute, Error, LitStr, Meta, Path, Result, Token, parenthesized, parse_quote};

use super::place::{Key, Place};
use super::values::{BitField, Docs, Instance, Options};
use crate::attributes::{self, is_cfg, is_skc};
use crate::errors::{Errors, start_of};
use crate::fragments::KeepPrecedence;
use crate::name::CName;

/// Reads the options and the doc comments among an item's attributes.
pub(crate) fn parse(attributes: &[Attribute], place: Place, errors: &mut Errors) -> Options {
    let mut options = Options { docs: docs(attributes), ..Options::default() };
    let mut given = Vec::new();
    for attribute in attributes {
        if is_skc(&attribute.meta) {
            for entry in errors.keep(entries(attribute)).unwrap_or_default() {
                if let Some(key) = errors.keep(entry.key(place, &mut given)) {
                    errors.keep(entry.store(key, &mut options));
                }
            }
        } else if attributes::carries(&attribute.meta, &|meta| is_skc(meta) || is_cfg(meta)) {
            let message = "`cfg_attr` cannot carry `skc` or `cfg` here; write the item twice, \
                           each under its own `cfg`";
            errors.at(start_of(attribute.path()), message);
        }
    }
    options
}

/// Removes `skip` from an item's options, and says whether it was there. The rest are for another
/// macro, so they move behind the attribute that calls it.
pub(crate) fn take_skip(attributes: &mut Vec<Attribute>, errors: &mut Errors) -> bool {
    let ours = attributes.extract_if(.., |attribute| {
        is_skc(&attribute.meta) && matches!(attribute.style, syn::AttrStyle::Outer)
    });
    let (mut is_skipped, mut moved) = (false, Vec::new());
    for attribute in ours {
        let Some(all) = errors.keep(entries(&attribute)) else { continue };
        let is_skip = |entry: &&Entry| entry.word == Key::Skip.word() && entry.value.is_empty();
        let (skips, others): (Vec<_>, Vec<_>) = all.iter().partition(is_skip);
        is_skipped |= !skips.is_empty();
        if !others.is_empty() {
            let others = others.iter().map(|Entry { word, value }| quote!(#word #value));
            moved.push(if skips.is_empty() {
                attribute
            } else {
                parse_quote!(#[skc(#(#others),*)])
            });
        }
    }
    attributes.append(&mut moved);
    is_skipped
}

fn docs(attributes: &[Attribute]) -> Docs {
    let line = |attribute: &Attribute| match &attribute.meta {
        Meta::NameValue(pair) if pair.path.is_ident("doc") => Some(pair.value.clone()),
        _ => None,
    };
    Docs(attributes.iter().filter_map(line).collect())
}

fn entries(attribute: &Attribute) -> Result<Punctuated<Entry, Token![,]>> {
    match &attribute.meta {
        Meta::List(list) => list.parse_args_with(Punctuated::parse_terminated),
        other => Err(Error::new(start_of(other), "expected `#[skc(...)]`")),
    }
}

/// One option as it is written. Its value is read later, so that one mistake hides no other.
struct Entry {
    word: Ident,
    value: TokenStream,
}

impl Parse for Entry {
    fn parse(input: ParseStream) -> Result<Self> {
        Ok(Self { word: Ident::parse_any(input)?, value: attributes::until_comma(input)? })
    }
}

impl Entry {
    /// Which option this is, if the place takes it and it is not among those already `given`.
    fn key(&self, Place(what, keys): Place, given: &mut Vec<Key>) -> Result<Key> {
        let word = &self.word;
        let message = match keys.iter().find(|key| word == key.word()) {
            Some(key) if given.contains(key) => format!("`{word}` is given twice; remove one"),
            Some(&key) => {
                given.push(key);
                return Ok(key);
            }
            None if keys.is_empty() => format!("`{word}` has no effect on {what}; remove it"),
            None => {
                let words = Vec::from_iter(keys.iter().map(|key| key.word()));
                format!("{what} has no option `{word}`; it takes `{}`", words.join("`, `"))
            }
        };
        Err(self.error(message))
    }

    fn store(&self, key: Key, options: &mut Options) -> Result<()> {
        match key {
            Key::Name => options.name = Some(self.text()?),
            Key::Tag => options.tag = Some(self.text()?),
            Key::Prefix => options.prefix = Some(self.text()?),
            Key::Crate => options.crate_path = Some(self.path()?),
            Key::Bits => {
                let fields = self.list("name: type = width, ...", bit_field)?;
                options.bits = Some((self.word.span(), fields));
            }
            Key::Instances => {
                let instances = self.list("type = \"suffix\", ...", instance)?;
                options.instances = Some((self.word.span(), instances));
            }
            Key::Anonymous => options.anonymous = Some(self.flag()?),
            Key::Bare => options.bare = Some(self.flag()?),
            Key::Bitflags => options.bitflags = Some(self.flag()?),
            Key::CEnum => options.c_enum = Some(self.flag()?),
            Key::Const => options.const_pointee = Some(self.flag()?),
            Key::Enumerator => options.enumerator = Some(self.flag()?),
            Key::Flexible => options.flexible = Some(self.flag()?),
            Key::Padding => options.padding = Some(self.flag()?),
            Key::Pod => options.pod = Some(self.flag()?),
            Key::Skip => options.skip = Some(self.flag()?),
            Key::TagOnly => options.tag_only = Some(self.flag()?),
            Key::Unsuffixed => options.unsuffixed = Some(self.flag()?),
            Key::Volatile => options.volatile = Some(self.flag()?),
        }
        Ok(())
    }

    fn flag(&self) -> Result<Span> {
        if !self.value.is_empty() {
            return Err(self.error(format!("`{}` takes no value", self.word)));
        }
        Ok(self.word.span())
    }

    fn text(&self) -> Result<CName> {
        let usage = || self.error(format!("write `{} = \"...\"`", self.word));
        let literal: LitStr = self.after_equals().ok_or_else(usage)?;
        Ok(CName { text: literal.value(), span: literal.span() })
    }

    fn path(&self) -> Result<Path> {
        let usage = "write `crate = path::to::skc_types`, unquoted";
        self.after_equals().ok_or_else(|| self.error(usage.into()))
    }

    fn after_equals<T: Parse>(&self) -> Option<T> {
        let value = |input: ParseStream| input.parse::<Token![=]>().and_then(|_| input.parse());
        value.parse2(self.value.clone()).ok()
    }

    fn list<T>(&self, usage: &str, each: fn(ParseStream) -> Result<T>) -> Result<Vec<T>> {
        let list = |input: ParseStream| {
            if !input.peek(syn::token::Paren) {
                return Err(self.error(format!("write `{}({usage})`", self.word)));
            }
            let inside;
            parenthesized!(inside in input);
            Ok(Vec::from_iter(inside.parse_terminated(each, Token![,])?))
        };
        list.parse2(self.value.clone())
    }

    fn error(&self, message: String) -> Error {
        Error::new(self.word.span(), message)
    }
}

fn instance(input: ParseStream) -> Result<Instance> {
    let usage = |error: Error| {
        Error::new(error.span(), "write each instance as `type` or as `type = \"suffix\"`")
    };
    let mut ty = input.parse().map_err(usage)?;
    KeepPrecedence.visit_type_mut(&mut ty);
    let mut suffix = None;
    if input.parse::<Option<Token![=]>>()?.is_some() {
        let literal: LitStr = input.parse().map_err(usage)?;
        suffix = Some(CName { text: literal.value(), span: literal.span() });
    }
    Ok(Instance { ty, suffix })
}

fn bit_field(input: ParseStream) -> Result<BitField> {
    let attributes = Attribute::parse_outer(input)?;
    if let Some(other) = attributes.iter().find(|attribute| !attribute.path().is_ident("doc")) {
        let message = "a bit-field takes only doc comments; to vary the fields, put each list \
                       under its own `cfg_attr`";
        return Err(Error::new(start_of(other.path()), message));
    }
    let ident: Ident = input.parse()?;
    let usage = |_| Error::new(ident.span(), format!("write `{ident}: type = width`"));
    input.parse::<Token![:]>().map_err(usage)?;
    let ty = input.parse().map_err(usage)?;
    input.parse::<Token![=]>().map_err(usage)?;
    let mut width = input.parse().map_err(usage)?;
    KeepPrecedence.visit_expr_mut(&mut width);
    Ok(BitField { docs: docs(&attributes), ident, ty, width })
}
