//! Turns syn's tree into an [`Input`].

use syn::visit_mut::VisitMut;
use syn::{Attribute, Data, DeriveInput, Fields};

use super::ast::{Body, Field, Input, Variant};
use crate::attributes;
use crate::errors::{Errors, start_of};
use crate::fragments::KeepPrecedence;
use crate::name::{CName, unraw};
use crate::options::place::{self, Place};
use crate::options::{self, Options};
use crate::repr::Repr;

struct Parser<'a> {
    errors: &'a mut Errors,
    /// Whether any attribute so far is `deprecated`, or allows the use of what is.
    allows_deprecated: bool,
}

pub(super) fn input(mut input: DeriveInput, errors: &mut Errors) -> Input {
    KeepPrecedence.visit_derive_input_mut(&mut input);
    let DeriveInput { attrs, vis: visibility, ident, generics, data } = input;
    let repr = Repr::parse(attrs.iter().map(|attribute| &attribute.meta));
    let place = match data {
        Data::Struct(_) if repr.is_transparent => place::NEWTYPE,
        Data::Struct(_) => place::STRUCT,
        Data::Union(_) => place::UNION,
        Data::Enum(_) => place::ENUM,
    };
    let mut parser = Parser { errors, allows_deprecated: false };
    let options = parser.options(&attrs, place);
    let body = match data {
        Data::Struct(data) if repr.is_transparent => {
            Body::Newtype(parser.fields(data.fields, place::WRAPPED))
        }
        Data::Struct(data) => Body::Struct(parser.fields(data.fields, place::FIELD)),
        Data::Union(data) => Body::Union(parser.fields(Fields::Named(data.fields), place::MEMBER)),
        Data::Enum(data) => {
            let prefix = options.type_prefix(&ident);
            let variants = data.variants.into_iter();
            Body::Enum(variants.map(|variant| parser.variant(variant, &prefix)).collect())
        }
    };
    let (name, allows_deprecated) = (options.c_name("", &ident), parser.allows_deprecated);
    Input { visibility, ident, name, options, repr, generics, body, allows_deprecated }
}

impl Parser<'_> {
    fn options(&mut self, attributes: &[Attribute], place: Place) -> Options {
        self.allows_deprecated |= attributes::allows_deprecated(attributes);
        options::parse(attributes, place, self.errors)
    }

    fn variant(&mut self, variant: syn::Variant, prefix: &str) -> Variant {
        let syn::Variant { attrs, ident, fields, discriminant } = variant;
        let options = self.options(&attrs, place::VARIANT);
        let constant = options.name.clone().unwrap_or_else(|| CName {
            text: skc_names::variant_constant(prefix, &unraw(&ident)),
            span: ident.span(),
        });
        let fields = match fields {
            Fields::Unit => None,
            held => Some(self.fields(held, place::MEMBER)),
        };
        let discriminant = discriminant.map(|(_, value)| value);
        Variant { ident, constant, options, fields, discriminant }
    }

    fn fields(&mut self, fields: Fields, place: Place) -> Vec<Field> {
        let field = |(index, syn::Field { attrs, ident, ty, .. })| {
            let options = self.options(&attrs, place);
            let own = match &ident {
                Some(ident) => CName { text: unraw(ident), span: ident.span() },
                None => CName { text: format!("_{index}"), span: start_of(&ty) },
            };
            let (span, name) = (own.span, options.name.clone().unwrap_or(own));
            Field { ident, span, name, options, ty }
        };
        fields.into_iter().enumerate().map(field).collect()
    }
}
