//! Reads how a parameter is passed from the spelling of its type, as C does with address spaces.
//!
//! That keeps the generated signature plain, and gives a bad element type one error. An alias cannot
//! mislead it: whatever is taken for a value must be `Shared`, which no reference, `Constant` or
//! `Local` is.

use proc_macro2::Span;
use syn::visit_mut::{self, VisitMut};
use syn::{Lifetime, Path, PathArguments, Type, TypeFnPtr, TypeReference};

use crate::fragments::{argument_of, is_named, ungrouped};
use crate::module::ast::Passing;

/// The path of the `Option` that a type is, if it is one, and the type inside.
///
/// An `Option` of a value is left whole, since rustc knows best whether that is `Shared`.
pub(super) fn split_option(ty: Type) -> (Option<Path>, Type) {
    if let Type::Path(option) = ungrouped(&ty)
        && let Some(inner) = argument_of(&ty, "Option")
        && !matches!(classify(inner), Passing::Value)
    {
        let mut path = option.path.clone();
        if let Some(last) = path.segments.last_mut() {
            last.arguments = PathArguments::None;
        }
        return (Some(path), inner.clone());
    }
    (None, ty)
}

pub(super) fn classify(ty: &Type) -> Passing {
    let (passing, held) = if let Type::Reference(reference) = ungrouped(ty) {
        let writes = reference.mutability.is_some();
        match ungrouped(&reference.elem) {
            Type::Slice(slice) => {
                (Passing::Global { element: (*slice.elem).clone(), writes }, &*slice.elem)
            }
            sampler if is_named(sampler, "Sampler") => (Passing::Sampler, sampler),
            image => (Passing::Image { kind: image.clone(), writes }, image),
        }
    } else if let Some(element) = argument_of(ty, "Constant") {
        (Passing::Constant(element.clone()), element)
    } else if let Some(element) = argument_of(ty, "Local") {
        (Passing::Local(element.clone()), element)
    } else {
        (Passing::Value, ty)
    };
    find_borrow(held).map_or(passing, Passing::Borrowing)
}

/// Where a type has a lifetime other than `'static`, written or elided.
fn find_borrow(ty: &Type) -> Option<Span> {
    struct Finder(Option<Span>);

    impl VisitMut for Finder {
        fn visit_type_reference_mut(&mut self, reference: &mut TypeReference) {
            if reference.lifetime.is_none() {
                self.0.get_or_insert(reference.and_token.span);
            }
            visit_mut::visit_type_reference_mut(self, reference);
        }

        fn visit_lifetime_mut(&mut self, lifetime: &mut Lifetime) {
            if lifetime.ident != "static" {
                self.0.get_or_insert(lifetime.span());
            }
        }

        // The lifetimes in these are their own.
        fn visit_type_fn_ptr_mut(&mut self, _: &mut TypeFnPtr) {}
        fn visit_expr_mut(&mut self, _: &mut syn::Expr) {}
    }

    let mut finder = Finder(None);
    finder.visit_type_mut(&mut ty.clone());
    finder.0
}
