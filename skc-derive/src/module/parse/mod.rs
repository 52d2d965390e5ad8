//! Turns syn's tree into a [`Module`].

mod items;
mod kernel;
mod owners;
mod passing;
mod sets;

use proc_macro2::TokenStream;
use syn::parse::{ParseStream, Parser};
use syn::visit_mut::VisitMut;
use syn::{Attribute, ItemMod, Result, Token, Visibility, token};

use self::items::Collector;
use super::ast::Module;
use crate::attributes;
use crate::errors::Errors;
use crate::fragments::KeepPrecedence;
use crate::options::{self, place};

pub(super) fn module(input: TokenStream, errors: &mut Errors) -> Result<Module> {
    let mut host = inline_module.parse2(input)?;
    KeepPrecedence.visit_item_mod_mut(&mut host);
    let options = options::parse(&host.attrs, place::MODULE, errors);
    attributes::remove_options(&mut host.attrs);

    let (_, items) = host.content.get_or_insert_default();
    let sets = sets::take(items, errors);
    let mut collector = Collector::new(&options, &sets, items, errors);
    items.retain_mut(|item| collector.visit(item));
    let Collector { exports, opaque, .. } = collector;
    Ok(Module { host, options, exports, sets, opaque })
}

fn inline_module(input: ParseStream) -> Result<ItemMod> {
    let ahead = input.fork();
    Attribute::parse_outer(&ahead)?;
    ahead.parse::<Visibility>()?;
    if !(ahead.peek(Token![mod]) && ahead.peek3(token::Brace)) {
        return Err(ahead.error("`#[module]` goes on an inline module: `pub mod name { ... }`"));
    }
    input.parse()
}
