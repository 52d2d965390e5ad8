//! What the options of an item say.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use skc_names::{Refusal, Role};
use syn::{Expr, Path, Type};

use crate::errors::Errors;
use crate::name::{CName, unraw};

/// An option without a value is held as the span where it is given.
#[derive(Default)]
pub(crate) struct Options {
    pub(crate) docs: Docs,
    pub(crate) name: Option<CName>,
    pub(crate) tag: Option<CName>,
    pub(crate) prefix: Option<CName>,
    pub(crate) crate_path: Option<Path>,
    pub(crate) bits: Option<(Span, Vec<BitField>)>,
    pub(crate) instances: Option<(Span, Vec<Instance>)>,
    pub(crate) anonymous: Option<Span>,
    pub(crate) bare: Option<Span>,
    pub(crate) bitflags: Option<Span>,
    pub(crate) c_enum: Option<Span>,
    pub(crate) const_pointee: Option<Span>,
    pub(crate) enumerator: Option<Span>,
    pub(crate) flexible: Option<Span>,
    pub(crate) padding: Option<Span>,
    pub(crate) pod: Option<Span>,
    pub(crate) skip: Option<Span>,
    pub(crate) tag_only: Option<Span>,
    pub(crate) unsuffixed: Option<Span>,
    pub(crate) volatile: Option<Span>,
}

/// A doc comment, as an expression for each line.
#[derive(Default)]
pub(crate) struct Docs(pub(super) Vec<Expr>);

/// One entry of `bits(name: type = width, ...)`.
pub(crate) struct BitField {
    pub(crate) docs: Docs,
    pub(crate) ident: Ident,
    pub(crate) ty: Type,
    pub(crate) width: Expr,
}

/// One entry of `instances(type = "suffix", ...)`.
pub(crate) struct Instance {
    pub(crate) ty: Type,
    pub(crate) suffix: Option<CName>,
}

impl Options {
    /// The `name` option, or else `prefix` followed by the Rust name.
    pub(crate) fn c_name(&self, prefix: &str, rust: &Ident) -> CName {
        let default = || CName { text: prefix.to_owned() + &unraw(rust), span: rust.span() };
        self.name.clone().unwrap_or_else(default)
    }

    /// What the names of a type's constants start with.
    pub(crate) fn type_prefix(&self, rust: &Ident) -> String {
        match &self.prefix {
            Some(prefix) => prefix.text.clone(),
            None => skc_names::default_prefix(&self.c_name("", rust).text),
        }
    }

    pub(crate) fn bit_fields(&self) -> &[BitField] {
        self.bits.as_ref().map_or(&[], |(_, fields)| fields)
    }

    /// Checks the options that shape C names, other than `name`.
    pub(crate) fn check_naming(&self, errors: &mut Errors) {
        if let Some(CName { text, span }) = &self.prefix
            && skc_names::check(&format!("{text}x"), Role::Member) == Err(Refusal::NotAnIdentifier)
        {
            let rule = "cannot start a C identifier (ASCII letters, digits and `_`)";
            errors.at(*span, format_args!("{text:?} {rule}"));
        }
        if let Some(CName { text, span }) = &self.tag {
            if self.tag_only.is_some() {
                errors.at(*span, "with `tag_only` the name is the tag; write `name = \"...\"`");
            } else if let Err(refusal) = skc_names::check(text, Role::Member) {
                errors.at(*span, format_args!("`{text}` {refusal}; choose another tag"));
            }
        }
    }
}

impl Docs {
    /// An expression for the whole text, if there is any.
    pub(crate) fn text(&self) -> Option<TokenStream> {
        match &self.0[..] {
            [] => None,
            [line] => Some(quote!(#line)),
            lines => Some(quote!(::core::concat!(#(#lines, "\n"),*))),
        }
    }
}
