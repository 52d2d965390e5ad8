//! [`Input`] to an impl that holds one constant.
//!
//! Every token here is parsed, resolved and hashed again on each of the user's rebuilds, so what
//! has a default is left out.

use std::fmt::Write;

use proc_macro2::{Literal, TokenStream};
use quote::{quote, quote_spanned};

use super::ast::{Body, Field, Input, Variant};
use super::bits;
use crate::emit::{self, Crate, blame};
use crate::errors::Errors;
use crate::syntax::{self, GenericKind};

pub(super) fn input(input: &Input) -> TokenStream {
    let Input { ident, options, generics, body, .. } = input;
    let skc = Crate::new(options);
    let mut ty = description(&skc, input);
    if let Some(span) = options.key("bitflags") {
        ty.extend(quote_spanned!(blame(span)=> .bitflags::<Self>()));
    }
    if let Some(span) = options.key("pod") {
        ty.extend(quote_spanned!(blame(span)=> .pod()));
    }
    let mut output = implement(&skc, input, &ty);
    if generics.is_empty() {
        // An associated constant is evaluated, and so checked, only once something names it.
        output.extend(quote!(const _: #skc::__private::Type = <#ident as #skc::Shared>::TYPE;));
    }
    if options.has("pod") {
        output.extend(quote! {
            unsafe impl #skc::__private::Zeroable for #ident {}
            unsafe impl #skc::__private::Pod for #ident {}
        });
    }
    if let Body::Newtype(fields, bit_fields) = body
        && !bit_fields.is_empty()
    {
        output.extend(bits::accessors(&skc, input, &fields[0], bit_fields));
    }
    output
}

/// Reports the errors from inside an impl, so that code that uses the type adds none of its own.
pub(super) fn fallback(input: &Input, errors: Errors) -> TokenStream {
    let errors = errors.into_tokens();
    let skc = Crate::new(&input.options);
    // Naming the fields' types lets rustc report its objections to them in the same run.
    let types = input
        .body
        .fields()
        .into_iter()
        .map(|field| &field.ty)
        .filter(|_| !is_from_bitflags_macro(input));
    implement(&skc, input, &quote!({ #(_ = <#types as #skc::Shared>::TYPE;)* #errors }))
}

fn implement(
    skc: &Crate,
    Input { ident, generics, body, .. }: &Input,
    ty: &TokenStream,
) -> TokenStream {
    let head = if generics.is_empty() {
        quote!(#skc::Shared for #ident)
    } else {
        let (declared, named) = generics.split();
        let types =
            body.fields().into_iter().map(|field| &field.ty).filter(|ty| generics.occur_in(ty));
        let predicates = &generics.predicates;
        quote! {
            #declared #skc::Shared for #ident #named
            where Self: ::core::marker::Copy + 'static, #(#types: #skc::Shared,)* #predicates
        }
    };
    quote!(unsafe impl #head { const TYPE: #skc::__private::Type = #ty; })
}

fn description(skc: &Crate, input: &Input) -> TokenStream {
    let Input { ident, name, options, repr, generics, body, .. } = input;
    let mut item = emit::item(skc, ident, name, options, &shape(input));
    if !generics.is_empty() {
        let arguments =
            generics.parameters.iter().map(|parameter| match (&parameter.name, parameter.kind) {
                (name, GenericKind::Const) => {
                    quote!(#skc::__private::GenericArgument::Const(#name as _))
                }
                (name, _) => quote!(#skc::__private::GenericArgument::of::<#name>()),
            });
        item.extend(quote!(.arguments(&[#(#arguments),*])));
    }

    let align = repr.align.map(Literal::usize_unsuffixed);
    let (constructor, arguments) = match body {
        Body::Struct(fields) | Body::Union(fields) => {
            let is_union = matches!(body, Body::Union(_));
            let kind = if is_union { quote!(UNION) } else { quote!(STRUCT) };
            let packed =
                repr.packed.map(Literal::usize_unsuffixed).map(|pack| quote!(.packed(#pack)));
            let aligned = align.map(|align| quote!(.aligned(#align)));
            let fields = self::fields(skc, fields, is_union);
            (quote!(record::<Self>), quote!(#skc::__private::Repr::#kind #packed #aligned, #fields))
        }
        Body::Newtype(fields, _) => {
            let prefix = options.type_prefix(ident);
            if is_from_bitflags_macro(input) {
                (quote!(newtype_of_bits::<Self>), quote!(#prefix))
            } else {
                let fields = self::fields(skc, fields, false);
                (quote!(newtype::<Self>), quote!(#prefix, #fields))
            }
        }
        Body::Enum(variants) => {
            let integer = &repr.integer;
            let tag = quote!(::core::primitive::#integer);
            let align = align.unwrap_or(Literal::usize_unsuffixed(1));
            let variants = self::variants(skc, &tag, variants);
            (quote!(enumeration::<Self, #tag>), quote!(#align, #variants))
        }
    };
    let path = skc.at(ident.span());
    let mut ty = quote_spanned!(blame(ident.span())=> #path::__private::Type::#constructor(#item, #arguments));
    if let Body::Newtype(_, bit_fields) = body {
        ty.extend(bits::description(bit_fields));
    }
    ty
}

/// A struct that `bitflags!` declares hides its bits in a private type, which cannot be `Shared`.
fn is_from_bitflags_macro(input: &Input) -> bool {
    let is_hidden = |field: &&Field| {
        field.ty.clone().into_iter().any(|tree| syntax::mentions(&tree, "PublicFlags"))
    };
    input.options.has("bitflags") && input.body.fields().iter().any(is_hidden)
}

fn fields(skc: &Crate, fields: &[Field], in_union: bool) -> TokenStream {
    let fields = fields.iter().map(|Field { span, name, options, ty, .. }| {
        let (path, span) = (skc.at(*span), blame(*span));
        let constructor = ["anonymous", "flexible"].into_iter().find(|key| options.has(key));
        let constructor = proc_macro2::Ident::new(constructor.unwrap_or("new"), span);
        let in_union = in_union.then(|| quote_spanned!(span=> .in_union()));
        let volatile = options.has("volatile").then(|| quote!(.volatile()));
        let docs = emit::docs(options);
        quote_spanned!(span=> #path::__private::Field::#constructor::<#ty>(#name) #in_union #volatile #docs)
    });
    quote!(&[#(#fields),*])
}

fn variants(skc: &Crate, tag: &TokenStream, variants: &[Variant]) -> TokenStream {
    let can_cast = variants.iter().all(|variant| variant.fields.is_none());
    // Where `as` is not allowed, count up from the last discriminant, as rustc does.
    let (mut base, mut step) = (quote!(0), 0);
    let variants = variants.iter().map(|variant @ Variant { ident, constant, .. }| {
        if let Some(discriminant) = &variant.discriminant {
            (base, step) = (discriminant.clone(), 0);
        }
        let value = if can_cast {
            quote!(Self::#ident as _)
        } else {
            let step = Literal::usize_unsuffixed(step);
            quote!(::core::convert::identity::<#tag>(#base) as ::core::primitive::i128 + #step)
        };
        step += 1;
        let name = syntax::text(ident);
        let holding = variant.fields.as_ref().map(|held| fields(skc, held, false));
        let holding = holding.map(|fields| quote!(.holding(#fields)));
        let docs = emit::docs(&variant.options);
        quote!(#skc::__private::Variant::new(#name, #constant, #value) #holding #docs)
    });
    quote!(&[#(#variants),*])
}

/// The C names and qualifiers inside the type, for its fingerprint.
fn shape(Input { ident, options, repr, body, .. }: &Input) -> String {
    let mut shape = format!("{:?} {:?} ", repr.packed, repr.align);
    match body {
        Body::Struct(_) => shape.push_str("struct"),
        Body::Union(_) => shape.push_str("union"),
        Body::Newtype(_, bit_fields) => {
            shape.push_str(&options.type_prefix(ident));
            bit_fields.iter().for_each(|field| _ = write!(shape, " {}", field.ident));
            return shape;
        }
        Body::Enum(variants) => {
            for variant @ Variant { ident, constant, .. } in variants {
                _ = write!(shape, " {ident} {} {}", constant.text, variant.fields().len());
            }
        }
    }
    for Field { name, options, .. } in body.fields() {
        let keys = ["anonymous", "volatile", "flexible"].into_iter().filter(|key| options.has(key));
        shape.extend([";", &name.text].into_iter().chain(keys.flat_map(|key| [" ", key])));
    }
    shape
}
