//! The rules that tokens alone can settle. What depends on types is left to const evaluation.

use std::collections::HashSet;

use skc_names::Role;

use super::ast::{Body, Field, Input, Variant};
use super::bits;
use crate::errors::Errors;
use crate::options::CName;
use crate::syntax::{self, GenericKind};

pub(super) fn input(input: &Input, errors: &mut Errors) {
    let Input { ident, options, repr, body, .. } = input;
    let before_names = errors.count();
    input.name.check(if options.has("tag_only") { Role::Member } else { Role::Global }, errors);
    options.check_naming(errors);
    // The names of a type's constants start with these, and would repeat their fault.
    let prefix_is_sound = errors.count() == before_names;
    generics(input, errors);
    match body {
        Body::Struct(fields) | Body::Union(fields) => {
            if !repr.is_c {
                let message = "without `#[repr(C)]` Rust may reorder the fields of";
                errors.at(ident.span(), format_args!("{message} `{ident}`; add it"));
            }
            if repr.packed.is_some_and(|pack| pack > 16) {
                errors.at(
                    ident.span(),
                    "C compilers pack to 16 bytes at most; lower or remove `packed`",
                );
            }
            if fields.is_empty() {
                errors.at(ident.span(), "C has no empty structs; add a field");
            }
            members(fields, errors);
        }
        Body::Newtype(fields, bit_fields) => {
            bits::check(input, fields, bit_fields, prefix_is_sound, errors);
        }
        Body::Enum(variants) => {
            enum_repr(input, variants, errors);
            self::variants(variants, prefix_is_sound, errors);
        }
    }
}

fn generics(input: &Input, errors: &mut Errors) {
    for parameter in &input.generics.parameters {
        if parameter.kind == GenericKind::Lifetime {
            let message = "a shared type cannot borrow; hold the value, or an index into a buffer";
            errors.at(parameter.name.span(), message);
        }
    }
    for key in ["pod", "bits", "bitflags"] {
        if let Some(span) = input.options.key(key)
            && !input.generics.is_empty()
        {
            let remedy = "put it on a `repr(transparent)` struct around one instance";
            errors.at(span, format_args!("`{key}` cannot be checked for a generic type; {remedy}"));
        }
    }
}

fn enum_repr(Input { ident, repr, .. }: &Input, variants: &[Variant], errors: &mut Errors) {
    let has_data = variants.iter().any(|variant| !variant.fields().is_empty());
    match &repr.integer {
        _ if variants.is_empty() => {
            errors.at(ident.span(), "this enum has no values; add a variant")
        }
        None => {
            let repr = if has_data { "C, u32" } else { "u32" };
            let remedy = format_args!("write `#[repr({repr})]`, or name another integer type");
            errors
                .at(ident.span(), format_args!("the tag of `{ident}` has no fixed size; {remedy}"));
        }
        Some(integer) if ["usize", "isize", "u128", "i128"].iter().any(|bad| integer == bad) => {
            let message =
                format_args!("a device has no `{integer}`; use `u8` to `u64` or `i8` to `i64`");
            errors.at(integer.span(), message);
        }
        Some(integer) if has_data && !repr.is_c => {
            let remedy = format_args!("write `#[repr(C, {integer})]`");
            errors.at(
                integer.span(),
                format_args!("an enum with data becomes a tag and a union; {remedy}"),
            );
        }
        Some(_) => {}
    }
}

fn variants(variants: &[Variant], prefix_is_sound: bool, errors: &mut Errors) {
    distinct(variants.iter().map(|variant| &variant.constant), errors);
    for variant in variants {
        if prefix_is_sound || variant.options.has("name") {
            variant.constant.check(Role::Global, errors);
        }
        let member = syntax::text(&variant.ident);
        if !variant.fields().is_empty()
            && let Err(refusal) = skc_names::check(&member, Role::Member)
        {
            let remedy = "it names a member of the union, so rename the variant";
            errors.at(variant.ident.span(), format_args!("`{member}` {refusal}; {remedy}"));
        }
        members(variant.fields(), errors);
    }
}

fn members(fields: &[Field], errors: &mut Errors) {
    let named = || fields.iter().filter(|field| !field.options.has("anonymous"));
    named().for_each(|field| field.name.check(Role::Member, errors));
    distinct(named().map(|field| &field.name), errors);

    for (index, Field { options, .. }) in fields.iter().enumerate() {
        if let Some(span) = options.key("flexible")
            && index + 1 < fields.len()
        {
            errors.at(span, "a flexible array must be the last field; move it there");
        }
        for key in ["name", "volatile", "flexible"] {
            if let Some(span) = options.key(key)
                && options.has("anonymous")
            {
                let remedy = "put it on the fields inside";
                errors.at(span, format_args!("an anonymous field cannot have `{key}`; {remedy}"));
            }
        }
    }
}

fn distinct<'a>(names: impl Iterator<Item = &'a CName>, errors: &mut Errors) {
    let mut seen = HashSet::new();
    for CName { text, span } in names {
        if !seen.insert(text) {
            let remedy = "choose another with `#[skc(name = \"...\")]`";
            errors.at(*span, format_args!("the C name `{text}` is already taken here; {remedy}"));
        }
    }
}
