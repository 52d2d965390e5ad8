//! The rules that tokens alone can settle. What depends on types is left to const evaluation.

use std::collections::HashSet;

use skc_names::Role;
use syn::{Type, TypePath};

use super::ast::{Body, Field, Input, Variant};
use crate::errors::Errors;
use crate::fragments::{argument_of, ungrouped};
use crate::name::{CName, unraw};
use crate::options::{BitField, Options};

pub(super) fn input(input: &Input, errors: &mut Errors) {
    let Input { ident, options, repr, body, .. } = input;
    let before_names = errors.count();
    let role = if options.tag_only.is_some() { Role::Member } else { Role::Global };
    input.name.check(role, errors);
    options.check_naming(errors);
    // The names of a type's constants start with these, and would repeat their fault.
    let prefix_is_sound = errors.count() == before_names;
    generics(input, errors);
    own_addresses(input, errors);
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
        Body::Newtype(fields) => {
            bit_fields(input, fields, prefix_is_sound, errors);
            c_enum(input, fields, errors);
        }
        Body::Enum(variants) => {
            enum_repr(input, variants, errors);
            self::variants(variants, prefix_is_sound, errors);
        }
    }
}

/// rustc would report such a field as a cycle between constants, with no remedy.
fn own_addresses(input: &Input, errors: &mut Errors) {
    for Field { ty, span, .. } in input.body.fields() {
        if let Some(pointee) = argument_of(without_arrays(ty), "DeviceAddress")
            && let Type::Path(TypePath { qself: None, path, .. }) = without_arrays(pointee)
            && let [only] = Vec::from_iter(&path.segments)[..]
            && (only.ident == "Self" || only.ident == input.ident)
        {
            let remedy = "hold an index, or a `DeviceAddress<u8>` that the kernel casts";
            errors.at(*span, format_args!("a shared type cannot point to its own kind; {remedy}"));
        }
    }
}

/// The type itself, or the innermost elements of an array.
fn without_arrays(ty: &Type) -> &Type {
    match ungrouped(ty) {
        Type::Array(array) => without_arrays(&array.elem),
        other => other,
    }
}

fn generics(input: &Input, errors: &mut Errors) {
    for parameter in input.generics.lifetimes() {
        let message = "a shared type cannot borrow; hold the value, or an index into a buffer";
        errors.at(parameter.lifetime.ident.span(), message);
    }
    let options = &input.options;
    let bits = options.bits.as_ref().map(|(span, _)| *span);
    for (key, given) in [("pod", options.pod), ("bits", bits), ("bitflags", options.bitflags)] {
        if let Some(span) = given
            && input.is_generic()
        {
            let remedy = "put it on a `repr(transparent)` struct around one instance";
            errors.at(span, format_args!("`{key}` cannot be checked for a generic type; {remedy}"));
        }
    }
}

fn bit_fields(input: &Input, fields: &[Field], prefix_is_sound: bool, errors: &mut Errors) {
    let Input { ident, options, .. } = input;
    let Some((span, bit_fields)) = &options.bits else { return };
    if fields.len() != 1 || options.bitflags.is_some() {
        errors.at(*span, "`bits` needs a struct whose one field is the word, such as `(skc_uint)`");
    }
    let prefix = if prefix_is_sound { options.type_prefix(ident) } else { String::new() };
    let mut seen = HashSet::new();
    for BitField { ident, .. } in bit_fields {
        let macros = skc_names::bit_field_macros(&prefix, &unraw(ident));
        let refused = macros.iter().find_map(|name| {
            skc_names::check(name, Role::Global).err().map(|refusal| (name, refusal))
        });
        if let Some((name, refusal)) = refused {
            errors.at(ident.span(), format_args!("`{name}` {refusal}; rename the bit-field"));
        } else if !seen.insert(macros) {
            errors.at(ident.span(), format_args!("`{ident}` is declared twice; rename one"));
        }
    }
}

fn c_enum(input: &Input, fields: &[Field], errors: &mut Errors) {
    let options = &input.options;
    let tag = options.tag.as_ref().map(|tag| tag.span).or(options.tag_only);
    let is_plain = options.bits.is_none() && options.bitflags.is_none() && !input.is_generic();
    match (options.c_enum, tag) {
        (Some(span), _) if !is_plain || !matches!(fields, [Field { ident: None, .. }]) => errors.at(
            span,
            "`c_enum` needs a plain `struct Name(skc_uint)`, with no generics, `bits` or `bitflags`",
        ),
        (None, Some(span)) => errors.at(span, "a typedef has no tag; add `c_enum`, or remove this"),
        _ => {}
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
        if prefix_is_sound || variant.options.name.is_some() {
            variant.constant.check(Role::Global, errors);
        }
        let member = unraw(&variant.ident);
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
    let named = || fields.iter().filter(|field| field.options.anonymous.is_none());
    named().for_each(|field| field.name.check(Role::Member, errors));
    distinct(named().map(|field| &field.name), errors);

    for (index, Field { options, .. }) in fields.iter().enumerate() {
        if let Some(span) = options.flexible
            && index + 1 < fields.len()
        {
            errors.at(span, "a flexible array must be the last field; move it there");
        }
        let precedes_field = fields.get(index + 1).is_some_and(|Field { options, .. }| {
            options.padding.is_none() && options.anonymous.is_none()
        });
        if let Some(span) = options.padding.filter(|_| index == 0 || !precedes_field) {
            errors.at(span, "`padding` must follow a field, and precede one that has a name in C");
        }
        if options.anonymous.is_some() {
            anonymous_field(options, errors);
        }
    }
}

fn anonymous_field(options: &Options, errors: &mut Errors) {
    let others = [
        ("name", options.name.as_ref().map(|name| name.span)),
        ("volatile", options.volatile),
        ("flexible", options.flexible),
        ("padding", options.padding),
    ];
    for (key, given) in others {
        if let Some(span) = given {
            let remedy = "put it on the fields inside";
            errors.at(span, format_args!("an anonymous field cannot have `{key}`; {remedy}"));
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
