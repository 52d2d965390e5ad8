//! Reading expressions and types through the invisible groups that `macro_rules!` puts around them.

use std::mem;

use proc_macro2::TokenStream;
use syn::visit_mut::{self, VisitMut};
use syn::{Expr, GenericArgument, PathArguments, Type};

/// Takes each expression out of its invisible group.
///
/// rustc ignores such a group once a procedural macro has handled it, so `$sum * 2` would lose its
/// precedence. Without the group, syn prints parentheses wherever the tree needs them.
pub(crate) struct KeepPrecedence;

impl VisitMut for KeepPrecedence {
    fn visit_expr_mut(&mut self, expression: &mut Expr) {
        while let Expr::Group(group) = expression
            && group.attrs.is_empty()
        {
            *expression = mem::replace(&mut group.expr, Expr::Verbatim(TokenStream::new()));
        }
        visit_mut::visit_expr_mut(self, expression);
    }
}

/// A type without the invisible groups or the parentheses around it.
pub(crate) fn ungrouped(ty: &Type) -> &Type {
    match ty {
        Type::Group(group) => ungrouped(&group.elem),
        Type::Paren(parentheses) => ungrouped(&parentheses.elem),
        other => other,
    }
}

/// The end of a type's path, such as `Local<T>` in `skc_types::Local<T>`.
pub(crate) fn last_segment(ty: &Type) -> Option<&syn::PathSegment> {
    match ungrouped(ty) {
        Type::Path(path) if path.qself.is_none() => path.path.segments.last(),
        _ => None,
    }
}

/// Whether a type's path ends in this name.
pub(crate) fn is_named(ty: &Type, name: &str) -> bool {
    last_segment(ty).is_some_and(|segment| segment.ident == name)
}

/// The `T` of a type that is written as `name<T>`.
pub(crate) fn argument_of<'a>(ty: &'a Type, name: &str) -> Option<&'a Type> {
    let segment = last_segment(ty).filter(|segment| segment.ident == name)?;
    let PathArguments::AngleBracketed(arguments) = &segment.arguments else { return None };
    match Vec::from_iter(&arguments.args)[..] {
        [GenericArgument::Type(argument)] => Some(argument),
        _ => None,
    }
}
