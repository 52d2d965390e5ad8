//! Finds the `repr` that gives a record the layout that clang gave it.
//!
//! Working back from the numbers covers `packed`, `aligned`, `#pragma pack` and any mix of them
//! on records, fields and typedefs, without reading one attribute.

use skc_types::__private::{Placement, Repr};

use super::summary::Summary;
use crate::import::model::{Reason, Record};

pub(super) fn solve(record: &mut Record, members: &[Summary]) -> Result<(), Reason> {
    let natural = members.iter().map(|member| member.align).max().unwrap_or(1);
    let repr = match record.align {
        align if align < natural => record.repr.packed(align),
        align if align > natural => record.repr.aligned(align),
        _ => record.repr,
    };
    if repr.is_packed()
        && let Some(index) = members.iter().position(|member| member.is_aligned)
    {
        let name = &record.fields[index].name.c;
        return Err(format!(
            "Rust cannot pack field `{name}`, which holds a vector or an aligned type"
        ));
    }
    if repr.is_packed() && members.iter().any(|member| member.holds_atomic) {
        return Err("it is packed, and holds an atomic".into());
    }
    let gaps = gaps(record, repr, members)
        .ok_or("it is both packed and aligned, or packed in part, which Rust cannot express")?;
    record.repr = repr;
    for (field, gap) in record.fields.iter_mut().zip(gaps) {
        field.padding = (gap > 0).then(|| (gap, String::new()));
    }
    Ok(())
}

/// The padding to spell out before each field, if that gives `repr` clang's layout.
fn gaps(record: &Record, repr: Repr, members: &[Summary]) -> Option<Vec<usize>> {
    let mut placement = Placement::new(repr);
    let mut gaps = Vec::new();
    for (field, member) in record.fields.iter().zip(members) {
        let mut without_gap = placement;
        let is_in_place = without_gap.place(member.size, member.align) == field.offset;
        let gap = if is_in_place { 0 } else { field.offset.checked_sub(placement.end())? };
        // The header makes a gap by aligning the field behind it, which therefore needs a name.
        let alignment = || skc_names::alignment_for_gap(gap, field.offset, record.align);
        if gap > 0 && (field.is_anonymous || alignment().is_none()) {
            return None;
        }
        placement.place(gap, 1);
        if placement.place(member.size, member.align) != field.offset {
            return None;
        }
        gaps.push(gap);
    }
    (placement.size() == record.size).then_some(gaps)
}
