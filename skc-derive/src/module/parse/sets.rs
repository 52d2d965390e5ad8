//! Traits that list their instances, and the generic items that they bound.

use proc_macro2::Ident;
use syn::{GenericParam, Generics, Item, TypeParamBound, WherePredicate};

use crate::attributes;
use crate::errors::Errors;
use crate::fragments::is_named;
use crate::module::ast::{Generic, Set};
use crate::options::{self, place};

/// Takes the options off every trait, and takes those with `instances` out of the module.
pub(super) fn take(items: &mut Vec<Item>, errors: &mut Errors) -> Vec<Set> {
    let mut sets = Vec::new();
    items.retain_mut(|item| {
        let Item::Trait(item) = item else { return true };
        let options = options::parse(&item.attrs, place::TRAIT, errors);
        attributes::remove_options(&mut item.attrs);
        let Some((span, instances)) = options.instances else { return true };
        sets.push(Set { item: item.clone(), span, instances, skip: options.skip });
        false
    });
    sets
}

/// What an item is generic over, if that is one type which one of these sets bounds.
pub(super) fn generic(generics: &Generics, sets: &[Set]) -> Option<Generic> {
    let [GenericParam::Type(parameter)] = Vec::from_iter(&generics.params)[..] else {
        return None;
    };
    let mut bounds = Vec::from_iter(&parameter.bounds);
    for predicate in generics.where_clause.iter().flat_map(|clause| &clause.predicates) {
        if let WherePredicate::Type(predicate) = predicate
            && is_named(&predicate.bounded_ty, &parameter.ident.to_string())
        {
            bounds.extend(&predicate.bounds);
        }
    }
    let is_set = |name: &&Ident| sets.iter().any(|set| set.item.ident == **name);
    let set = bounds.into_iter().filter_map(trait_name).find(is_set)?.clone();
    Some(Generic { generics: generics.clone(), parameter: parameter.ident.clone(), set })
}

fn trait_name(bound: &TypeParamBound) -> Option<&Ident> {
    let TypeParamBound::Trait(bound) = bound else { return None };
    Some(&bound.path.segments.last()?.ident)
}
