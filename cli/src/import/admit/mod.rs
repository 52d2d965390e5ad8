//! Leaves out what skc would refuse and what would change its meaning, so that the rest compiles,
//! renders, and means what it meant.

mod formulas;
mod layout;
mod names;
mod summary;
mod types;
mod uses;

use skc_names::Claim;

pub(super) use self::uses::Uses;
use super::model::{Id, Item, Reason};
use super::settings::Settings;
use super::statements::Statement;

pub(super) fn admit(
    items: &mut [Item],
    uses: &Uses<'_, '_>,
    statements: &[Statement],
    settings: &Settings<'_>,
) {
    let summaries = types::check(items);
    for item in items.iter_mut().filter(|item| item.is_kept()) {
        if let Err(reason) = uses.check(item, names::claim(item, &summaries) == Claim::Macro) {
            item.leave_out(reason);
        }
    }
    // What is left out can take others with it, so the rules apply until none has more to say.
    loop {
        let before = items.iter().filter(|item| item.is_kept()).count();
        let summaries = types::check(items);
        leave_out(settings.held_back(items), items);
        leave_out(names::clashes(items, &summaries), items);
        for statement in statements {
            leave_out(statement.held_back(items), items);
        }
        formulas::check(items, &uses.text.usage);
        if items.iter().filter(|item| item.is_kept()).count() == before {
            break;
        }
    }
    formulas::note_lost_formulas(items);
    formulas::retype_lengths(items);
    settings.add_notes(items);
}

fn leave_out(reasons: Vec<(Id, Reason)>, items: &mut [Item]) {
    reasons.into_iter().for_each(|(id, reason)| items[id].leave_out(reason));
}
