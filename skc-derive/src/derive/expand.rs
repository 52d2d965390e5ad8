//! Turns an [`Input`] into an impl that holds one constant.
//!
//! Every token here is parsed, resolved and hashed again on each of the user's rebuilds, so what
//! has a default is left out.

use std::fmt::Write;

use proc_macro2::{Ident, Literal, TokenStream, TokenTree};
use quote::{ToTokens, quote, quote_spanned};
use syn::{GenericParam, Type};

use super::accessors;
use super::ast::{Body, Field, Input, Variant};
use crate::emit::{self, Crate, blame};
use crate::errors::Errors;
use crate::fragments::ungrouped;
use crate::name::unraw;
use crate::spelling;

pub(super) fn input(input: &Input) -> TokenStream {
    let Input { ident, options, body, .. } = input;
    let (skc, allow) = (Crate::new(options), emit::allow_deprecated(input.allows_deprecated));
    let mut ty = description(&skc, input);
    if let Some(span) = options.bitflags {
        ty.extend(quote_spanned!(blame(span)=> .bitflags::<Self>()));
    }
    if let (Some(span), [Field { ty: integer, .. }]) = (options.c_enum, &body.fields()[..]) {
        ty.extend(quote_spanned!(blame(span)=> .c_enum::<Self, #integer>()));
    }
    if let Some(span) = options.pod {
        ty.extend(quote_spanned!(blame(span)=> .pod()));
    }
    if !body.fields().is_empty() {
        // A path costs time in every stage of a rebuild, and fields are most of the output.
        ty = quote!({ use #skc::__private::field as __skc_field; #ty });
    }
    let mut output = implement(&skc, input, &ty);
    if !input.is_generic() {
        // An associated constant is evaluated, and so checked, only once something names it.
        output.extend(quote!(#allow const _: () = _ = <#ident as #skc::Shared>::TYPE;));
    }
    if options.pod.is_some() {
        output.extend(quote! {
            #allow unsafe impl #skc::__private::Zeroable for #ident {}
            #allow unsafe impl #skc::__private::Pod for #ident {}
        });
    }
    if let Body::Newtype(fields) = body
        && !options.bit_fields().is_empty()
    {
        output.extend(accessors::expand(&skc, input, &fields[0]));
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

fn implement(skc: &Crate, input: &Input, ty: &TokenStream) -> TokenStream {
    let Input { ident, generics, body, .. } = input;
    let head = if input.is_generic() {
        let (declared, named, clause) = generics.split_for_impl();
        let predicates = clause.map(|clause| &clause.predicates);
        let parameters = generics.type_params().map(|parameter| &parameter.ident);
        let constants = generics.const_params().map(|parameter| &parameter.ident);
        let names = Vec::from_iter(parameters.chain(constants));
        let types = body.fields().into_iter().map(|field| &field.ty);
        let types = types.filter(|ty| depends_on(ty.to_token_stream(), &names));
        quote! {
            #declared #skc::Shared for #ident #named
            where Self: ::core::marker::Copy + 'static, #(#types: #skc::Shared,)* #predicates
        }
    } else {
        quote!(#skc::Shared for #ident)
    };
    let allow = emit::allow_deprecated(input.allows_deprecated);
    quote!(#allow unsafe impl #head { const TYPE: #skc::__private::Type = #ty; })
}

/// Whether a type may depend on any of some parameters. It looks at tokens, to see into macro calls.
fn depends_on(ty: TokenStream, parameters: &[&Ident]) -> bool {
    ty.into_iter().any(|tree| match tree {
        TokenTree::Group(group) => depends_on(group.stream(), parameters),
        TokenTree::Ident(ident) => ident == "Self" || parameters.contains(&&ident),
        _ => false,
    })
}

/// Whether a type has the parameter itself in it, as `[T; 2]` has and `T::Real` has not.
fn holds(ty: TokenStream, parameter: &Ident) -> bool {
    let trees = Vec::from_iter(ty);
    trees.iter().enumerate().any(|(index, tree)| match (tree, trees.get(index + 1)) {
        (TokenTree::Group(group), _) => holds(group.stream(), parameter),
        (_, Some(TokenTree::Punct(next))) if next.as_char() == ':' => false,
        (_, Some(TokenTree::Ident(next))) if next == "as" => false,
        (tree, _) => matches!(tree, TokenTree::Ident(ident) if ident == parameter),
    })
}

fn generic_argument(skc: &Crate, parameter: &GenericParam, body: &Body) -> Option<TokenStream> {
    let argument = match parameter {
        GenericParam::Lifetime(_) => return None,
        GenericParam::Const(syn::ConstParam { ident, .. }) => quote!(Const(#ident as _)),
        GenericParam::Type(syn::TypeParam { ident, .. }) => {
            let types = body.fields().into_iter().map(|field| &field.ty);
            let holders = types.filter(|ty| holds(ty.to_token_stream(), ident));
            quote!(of::<#ident>(&[#(<#holders as #skc::Shared>::TYPE),*]))
        }
    };
    Some(quote!(#skc::__private::GenericArgument::#argument))
}

fn description(skc: &Crate, input: &Input) -> TokenStream {
    let Input { ident, name, options, repr, generics, body, .. } = input;
    let mut item = emit::item(skc, ident, &name.text, options, &shape(input));
    if input.is_generic() {
        let parameters = generics.params.iter();
        let arguments = parameters.filter_map(|parameter| generic_argument(skc, parameter, body));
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
        Body::Newtype(fields) => {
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
    ty.extend(accessors::description(options.bit_fields()));
    ty
}

/// A struct that `bitflags!` declares hides its bits in a private type, which cannot be `Shared`.
fn is_from_bitflags_macro(input: &Input) -> bool {
    let is_hidden = |field: &Field| match ungrouped(&field.ty) {
        Type::Path(ty) => ty.path.segments.iter().any(|segment| segment.ident == "PublicFlags"),
        _ => false,
    };
    input.options.bitflags.is_some() && input.body.fields().into_iter().any(is_hidden)
}

fn fields(skc: &Crate, fields: &[Field], in_union: bool) -> TokenStream {
    let fields = fields.iter().map(|Field { span, name, options, ty, .. }| {
        let (at, span) = (*span, blame(*span));
        let special = options.anonymous.and(Some("anonymous")).or(options.flexible.and(Some("flexible")));
        let path = special.map(|_| skc.at(at)).map(|path| quote_spanned!(span=> #path::__private::Field::));
        let constructor = Ident::new(special.unwrap_or("__skc_field"), span);
        let in_union = in_union.then(|| quote_spanned!(span=> .in_union()));
        let volatile = options.volatile.map(|_| quote!(.volatile()));
        let padding = options.padding.map(|_| quote!(.padding()));
        let (spelled, docs) = (spelling::call(ty), emit::docs(&options.docs));
        quote_spanned!(span=> #path #constructor::<#ty>(#name) #spelled #in_union #volatile #padding #docs,)
    });
    let fields = TokenStream::from_iter(fields);
    quote!(&[#fields])
}

fn variants(skc: &Crate, tag: &TokenStream, variants: &[Variant]) -> TokenStream {
    let can_cast = variants.iter().all(|variant| variant.fields.is_none());
    // Where `as` is not allowed, count up from the last discriminant, as rustc does.
    let (mut base, mut step) = (quote!(0), 0);
    let variants = variants.iter().map(|variant @ Variant { ident, constant, .. }| {
        if let Some(discriminant) = &variant.discriminant {
            (base, step) = (discriminant.to_token_stream(), 0);
        }
        let value = if can_cast {
            quote!(Self::#ident as _)
        } else {
            let step = Literal::usize_unsuffixed(step);
            quote!(::core::convert::identity::<#tag>(#base) as ::core::primitive::i128 + #step)
        };
        step += 1;
        let name = unraw(ident);
        let holding = variant.fields.as_ref().map(|held| fields(skc, held, false));
        let holding = holding.map(|fields| quote!(.holding(#fields)));
        let docs = emit::docs(&variant.options.docs);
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
        Body::Newtype(_) => {
            shape.push_str(&options.type_prefix(ident));
            for field in options.bit_fields() {
                _ = write!(shape, " {}", field.ident);
            }
            return shape;
        }
        Body::Enum(variants) => {
            for variant @ Variant { ident, constant, .. } in variants {
                _ = write!(shape, " {ident} {} {}", constant.text, variant.fields().len());
            }
        }
    }
    for Field { name, options, .. } in body.fields() {
        shape.extend([";", &name.text]);
        shape.extend(options.anonymous.map(|_| " anonymous"));
        shape.extend(options.volatile.map(|_| " volatile"));
        shape.extend(options.padding.map(|_| " padding"));
        shape.extend(options.flexible.map(|_| " flexible"));
    }
    shape
}
