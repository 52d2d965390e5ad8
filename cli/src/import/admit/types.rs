//! What Rust or a header cannot express, and what depends on that.

use skc_names::by_value;

use super::summary::Summary;
use super::{layout, names};
use crate::import::model::{Item, Kind, Passing, Reason, Record, Ty};

/// How deep a type may nest. A header takes more, but only if the user raises rustc's
/// `recursion_limit`.
const MAX_DEPTH: usize = 120;
const _: () = assert!(MAX_DEPTH <= skc_names::MAX_DEPTH);

/// Returns the summary of each record, at its id.
pub(super) fn check(items: &mut [Item]) -> Vec<Summary> {
    // A typedef or a prototype can name a record before its definition, so records go first.
    let (records, others): (Vec<_>, Vec<_>) =
        (0..items.len()).partition(|&id| items[id].record().is_some());
    let mut summaries = vec![Summary::scalar(1); items.len()];
    for id in records.into_iter().chain(others) {
        let verdict = names::check_spelling(&items[id]).and_then(|()| {
            check_dependencies(&items[id], items)?;
            if let Kind::Record(record) = &mut items[id].kind {
                summaries[id] = check_record(record, &summaries)?;
            }
            check_uses(&items[id], &summaries)
        });
        if let Err(reason) = verdict {
            items[id].leave_out(reason);
        }
    }
    summaries
}

fn check_dependencies(item: &Item, items: &[Item]) -> Result<(), Reason> {
    for (member, ty) in item.types() {
        if let Ty::Record(id) = ty.innermost()
            && let Item { kind: Kind::LeftOut(reason), name, .. } = &items[*id]
        {
            // A type without a name is not listed, so its reason is given here.
            return Err(match (member, &*name.c) {
                ("", "") => reason.clone(),
                (_, "") => format!("in `{member}`: {reason}"),
                (_, name) => format!("it needs `{name}`, which is left out"),
            });
        }
    }
    Ok(())
}

fn check_record(record: &mut Record, known: &[Summary]) -> Result<Summary, Reason> {
    let members: Vec<_> = record.fields.iter().map(|field| Summary::of(&field.ty, known)).collect();
    let is_union = record.repr.is_union;
    if record.size == 0 {
        return Err("it has no bytes".into());
    }
    for (index, (field, member)) in record.fields.iter().zip(&members).enumerate() {
        let is_flexible = match field.ty.resolved() {
            Ty::Array(element, 0, _) => !Summary::of(element, known).is_open_ended,
            _ => false,
        };
        let is_tail = is_flexible && !is_union && index + 1 == members.len();
        if member.is_open_ended && !is_tail {
            let name = &field.name.c;
            return Err(format!("field `{name}` nests an array without elements"));
        }
    }
    layout::solve(record, &members)?;
    let summary = Summary::of_record(record, &members);
    record.holds_union = summary.holds_union;
    Ok(summary)
}

fn check_uses(item: &Item, known: &[Summary]) -> Result<(), Reason> {
    if item.types().iter().any(|(_, ty)| Summary::of(ty, known).depth >= MAX_DEPTH) {
        return Err(format!("it nests more than {MAX_DEPTH} levels deep"));
    }
    let is_open_ended = |ty| Summary::of(ty, known).is_open_ended;
    let is_open_array = |ty| is_open_ended(ty) && matches!(Ty::resolved(ty), Ty::Array(..));
    let refusal = || Err("it has an array without elements".into());
    match &item.kind {
        Kind::Alias(ty) if is_open_array(ty) => refusal(),
        Kind::Constant(constant) if is_open_ended(&constant.ty) => refusal(),
        Kind::Constant(constant) if Summary::of(&constant.ty, known).holds_atomic => {
            Err("it holds an atomic, which skc's constants cannot".into())
        }
        Kind::Kernel(parameters) => parameters.iter().try_for_each(|it| match &it.passing {
            Passing::Pointer { pointee, .. } if is_open_array(pointee) => refusal(),
            Passing::Value(ty) => {
                let Summary { is_open_ended, by_value, .. } = Summary::of(ty, known);
                match by_value::parameter(false, is_open_ended, by_value) {
                    Some(obstacle) => {
                        Err(format!("it {}; pass it in a buffer", obstacle.explain(&it.name.c)))
                    }
                    None => Ok(()),
                }
            }
            _ => Ok(()),
        }),
        _ => Ok(()),
    }
}
