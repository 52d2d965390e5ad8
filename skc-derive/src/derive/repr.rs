//! `#[repr(...)]`.

use proc_macro2::{Group, Ident};
use syn::ext::IdentExt;
use syn::{LitInt, token};

use crate::syntax::{self, Attribute};

#[derive(Default)]
pub(super) struct Repr {
    pub(super) is_c: bool,
    pub(super) is_transparent: bool,
    pub(super) integer: Option<Ident>,
    pub(super) packed: Option<usize>,
    pub(super) align: Option<usize>,
}

impl Repr {
    /// Passes over what is malformed, which rustc reports.
    pub(super) fn parse(attributes: &[Attribute]) -> Self {
        let mut repr = Self::default();
        for attribute in attributes.iter().filter(|attribute| attribute.name == "repr") {
            let hints = attribute.parentheses().and_then(|hints| {
                syntax::list(hints, |input| {
                    let hint = Ident::parse_any(input)?;
                    let argument = input.peek(token::Paren).then(|| syntax::group(input));
                    Ok((hint, argument.transpose()?.as_ref().and_then(number)))
                })
            });
            for (hint, number) in hints.unwrap_or_default() {
                match hint.to_string().as_str() {
                    "C" => repr.is_c = true,
                    "transparent" => repr.is_transparent = true,
                    "packed" => repr.packed = number.or(Some(1)),
                    "align" => repr.align = repr.align.max(number),
                    other if other.starts_with(['u', 'i']) => repr.integer = Some(hint),
                    _ => {}
                }
            }
        }
        repr
    }
}

fn number(parentheses: &Group) -> Option<usize> {
    syn::parse2::<LitInt>(parentheses.stream()).ok()?.base10_parse().ok()
}
