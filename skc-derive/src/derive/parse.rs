//! Tokens to [`Input`].

use proc_macro2::{Delimiter, Group, Ident};
use syn::ext::IdentExt;
use syn::parse::{ParseStream, Result};
use syn::{Token, token};

use super::ast::{Body, Field, Input, Variant};
use super::bits;
use super::repr::Repr;
use crate::errors::Errors;
use crate::options::{CName, Options, Place};
use crate::syntax::{self, Attribute, Generics};

const STRUCT: Place =
    Place { what: "a struct", keys: &["name", "tag", "tag_only", "pod", "crate"] };
const UNION: Place = Place { what: "a union", ..STRUCT };
const ENUM: Place = Place { what: "an enum", keys: &["name", "prefix", "crate"] };
pub(crate) const NEWTYPE: Place = Place {
    what: "a `repr(transparent)` struct",
    keys: &["name", "prefix", "pod", "bits", "bitflags", "crate"],
};
const VARIANT: Place = Place { what: "a variant", keys: &["name"] };
const FIELD: Place =
    Place { what: "a field", keys: &["name", "anonymous", "volatile", "flexible"] };
const MEMBER: Place =
    Place { what: "a field of a union or an enum", keys: &["name", "anonymous", "volatile"] };
const WRAPPED: Place = Place { what: "the field of a `repr(transparent)` struct", keys: &[] };

pub(super) fn input(input: ParseStream, errors: &mut Errors) -> Result<Input> {
    let attributes = Attribute::parse_outer(input)?;
    let repr = Repr::parse(&attributes);
    let visibility = syntax::visibility(input)?;
    let keyword = Ident::parse_any(input)?.to_string();
    let ident = Ident::parse_any(input)?;

    let mut generics = Generics::parse(input)?;
    generics.parse_where(input)?;
    let contents = if input.peek(Token![;]) { None } else { Some(syntax::group(input)?) };
    generics.parse_where(input)?;
    input.parse::<Option<Token![;]>>()?;

    let (place, field_place) = match keyword.as_str() {
        "enum" => (ENUM, MEMBER),
        "union" => (UNION, MEMBER),
        _ if repr.is_transparent => (NEWTYPE, WRAPPED),
        _ => (STRUCT, FIELD),
    };
    let options = Options::parse(&attributes, &place, errors);
    let body = match (keyword.as_str(), &contents) {
        ("enum", Some(contents)) => {
            let prefix = options.type_prefix(&ident);
            Body::Enum(syntax::list(contents, |input| variant(input, &prefix, errors))?)
        }
        (keyword, contents) => {
            let fields = contents.as_ref().map(|contents| fields(contents, &field_place, errors));
            let fields = fields.transpose()?.unwrap_or_default();
            if keyword == "union" {
                Body::Union(fields)
            } else if repr.is_transparent {
                Body::Newtype(fields, bits::parse(&options, errors))
            } else {
                Body::Struct(fields)
            }
        }
    };
    Ok(Input { visibility, name: options.c_name("", &ident), ident, options, repr, generics, body })
}

fn variant(input: ParseStream, prefix: &str, errors: &mut Errors) -> Result<Variant> {
    let options = Options::parse(&Attribute::parse_outer(input)?, &VARIANT, errors);
    let ident = Ident::parse_any(input)?;
    let has_fields = input.peek(token::Paren) || input.peek(token::Brace);
    let fields = has_fields.then(|| fields(&syntax::group(input)?, &MEMBER, errors)).transpose()?;
    let discriminant = input.parse::<Option<Token![=]>>()?.map(|_| syntax::expression(input));
    let constant = options.text("name").unwrap_or_else(|| CName {
        text: prefix.to_owned() + &skc_names::screaming_snake_case(&syntax::text(&ident)),
        span: ident.span(),
    });
    Ok(Variant { ident, constant, options, fields, discriminant: discriminant.transpose()? })
}

fn fields(contents: &Group, place: &Place, errors: &mut Errors) -> Result<Vec<Field>> {
    let is_tuple = contents.delimiter() == Delimiter::Parenthesis;
    let mut index = 0;
    syntax::list(contents, |input| {
        let options = Options::parse(&Attribute::parse_outer(input)?, place, errors);
        syntax::visibility(input)?;
        let (ident, span, name);
        if is_tuple {
            (ident, span) = (None, input.span());
            name = options.text("name").unwrap_or(CName { text: format!("_{index}"), span });
            index += 1;
        } else {
            let given = Ident::parse_any(input)?;
            input.parse::<Token![:]>()?;
            (span, name, ident) = (given.span(), options.c_name("", &given), Some(given));
        }
        Ok(Field { ident, span, name, options, ty: syntax::ty(input)? })
    })
}
