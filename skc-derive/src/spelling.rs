//! How the user wrote a type. Const code cannot read a type's name, so this is all that it can know
//! of a generic argument that no field holds.

use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use skc_names::argument_hash;
use syn::{PathArguments, Type};

use crate::fragments::{last_segment, ungrouped};
use crate::name::unraw;

/// The call that tells a description how its type is written, if that is with generic arguments.
pub(crate) fn call(ty: &Type) -> Option<TokenStream> {
    let hash = hashes(ty).into_iter().reduce(|all, next| all.rotate_left(7) ^ next)?;
    Some(quote!(.spelled(#hash)))
}

/// A slice with a hash for each generic argument of a root of `include_header!`.
pub(crate) fn expand(root: TokenStream) -> TokenStream {
    let hashes = syn::parse2(root).map_or(Vec::new(), |root| hashes(&root));
    quote!(&[#(#hashes),*])
}

fn hashes(ty: &Type) -> Vec<u64> {
    if let Type::Array(array) = ungrouped(ty) {
        return hashes(&array.elem);
    }
    let Some(segment) = last_segment(ty) else { return Vec::new() };
    let PathArguments::AngleBracketed(list) = &segment.arguments else { return Vec::new() };
    let texts = list.args.iter().map(|argument| argument.to_token_stream().to_string());
    texts.map(|text| argument_hash(&unraw(&segment.ident), &text.replace("r#", ""))).collect()
}
