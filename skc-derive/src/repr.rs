//! `#[repr(...)]`.

use proc_macro2::Ident;
use syn::meta::ParseNestedMeta;
use syn::{LitInt, Meta, Result, parenthesized, token};

#[derive(Default)]
pub(crate) struct Repr {
    pub(crate) is_c: bool,
    pub(crate) is_transparent: bool,
    pub(crate) integer: Option<Ident>,
    pub(crate) packed: Option<usize>,
    pub(crate) align: Option<usize>,
}

impl Repr {
    /// Reads each `repr` among some attributes. It passes over mistakes, which rustc reports.
    pub(crate) fn parse<'a>(attributes: impl IntoIterator<Item = &'a Meta>) -> Self {
        let mut repr = Self::default();
        for attribute in attributes {
            if let Meta::List(list) = attribute
                && list.path.is_ident("repr")
            {
                _ = list.parse_nested_meta(|hint| repr.add(&hint));
            }
        }
        repr
    }

    fn add(&mut self, hint: &ParseNestedMeta) -> Result<()> {
        let ident = hint.path.require_ident()?;
        let mut number = None;
        if hint.input.peek(token::Paren) {
            let argument;
            parenthesized!(argument in hint.input);
            number = Some(argument.parse::<LitInt>()?.base10_parse()?);
        }
        match ident.to_string().as_str() {
            "C" => self.is_c = true,
            "transparent" => self.is_transparent = true,
            "packed" => self.packed = number.or(Some(1)),
            "align" => self.align = self.align.max(number),
            other if other.starts_with(['u', 'i']) => self.integer = Some(ident.clone()),
            _ => {}
        }
        Ok(())
    }
}
