//! C names that are reserved, or that two definitions of the rendered header would share.

use skc_names::{Claim, Namespace, Role};

use super::summary::Summary;
use crate::import::model::{Form, Id, Item, Kind, Reason, Tag, Ty};

pub(super) fn check_spelling(item: &Item) -> Result<(), Reason> {
    let check = |what, name: &str, role| match skc_names::check(name, role) {
        Err(refusal) if !name.is_empty() => Err(format!("{what} `{name}` {refusal}")),
        _ => Ok(()),
    };
    let role = if item.tag() == Some(&Tag::Only) { Role::Member } else { Role::Global };
    check("the name", &item.name.c, role)?;
    if let Some(Tag::Other(tag)) = item.tag() {
        check("the tag", tag, Role::Member)?;
    }
    let mut fields = item.record().into_iter().flat_map(|record| &record.fields);
    fields.try_for_each(|field| check("field", &field.name.c, Role::Member))
}

/// The items that must give way, so that the header's names do not clash.
pub(super) fn clashes(items: &[Item], records: &[Summary]) -> Vec<(Id, Reason)> {
    let kept = items.iter().enumerate().filter(|(_, item)| item.is_kept());
    let has_own_name = |item: &Item| !item.name.c.is_empty() && item.tag() != Some(&Tag::Only);
    let mut claims: Vec<_> = (kept.clone().filter(|(_, item)| has_own_name(item)))
        .map(|(id, item)| (id, claim(item, records)))
        .collect();
    // Nothing needs a macro or an alias, so those give way. Macros are listed before declarations.
    claims.reverse();
    claims.sort_by_key(|&(id, claim)| {
        (claim == Claim::Macro, matches!(items[id].kind, Kind::Alias(_)))
    });

    let mut names = Namespace::<Id>::with_capacity(items.len());
    let mut losers = Vec::new();
    let mut give_way = |loser: Id, claim, winner: Id| {
        let what = if claim == Claim::Macro { "a macro" } else { "a typedef" };
        let place = &items[winner].place;
        let reason = format!("as {what}, it would clash with a name in the definition at {place}");
        losers.push((loser, reason));
    };
    for (id, claim) in claims {
        if let Err((_, owner)) = names.claim(items[id].name.c.as_str().into(), claim, id) {
            give_way(id, claim, owner);
        }
    }
    for (id, item) in kept {
        let inner_names = item.c_names().skip(usize::from(has_own_name(item)));
        for owner in inner_names.filter_map(|name| names.look_up(name).err()) {
            give_way(owner, Claim::Macro, id);
        }
    }
    losers
}

pub(super) fn claim(item: &Item, records: &[Summary]) -> Claim {
    let constant = item.constant().filter(|constant| constant.form != Form::Enumerator);
    let Some(constant) = constant else { return Claim::Identifier };
    let is_number =
        !matches!(constant.ty.resolved(), Ty::Array(..) | Ty::Record(_) | Ty::PackedVector(_));
    Claim::of_constant(is_number, Summary::of(&constant.ty, records).holds_3_vector)
}
