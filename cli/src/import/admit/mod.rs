//! Leaves out what skc would refuse, and what depends on that, so that the rest compiles and
//! renders.

mod formulas;
mod layout;
mod names;

use skc_types::__private::Scalar;

use super::model::{Item, Kind, Passing, Reason, Record, Ty};

/// What a type's users need to know about it.
#[derive(Clone, Copy, Default)]
struct Facts {
    size: usize,
    align: usize,
    /// Whether it holds a `repr(align)` type, which Rust cannot pack unless it is in an array.
    is_aligned: bool,
    has_holes: bool,
    holds_union: bool,
    /// Whether it holds an array without elements.
    is_open_ended: bool,
    /// Why a kernel cannot take it by value.
    obstacle: Option<&'static str>,
}

pub(super) fn admit(items: &mut [Item]) {
    names::check_types(items);
    // A typedef or a prototype can name a record before its definition, so records go first.
    let (records, others): (Vec<_>, Vec<_>) =
        (0..items.len()).partition(|&id| items[id].record().is_some());
    let mut facts = vec![Facts::default(); items.len()];
    for id in records.into_iter().chain(others) {
        let verdict = check_dependencies(&items[id], items).and_then(|()| {
            if let Kind::Record(record) = &mut items[id].kind {
                facts[id] = check_record(record, &facts)?;
            }
            check_uses(&items[id].kind, &facts)
        });
        if let Err(reason) = verdict {
            items[id].kind = Kind::LeftOut(reason);
        }
    }
    names::check_macros(items);
    formulas::settle(items);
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

fn check_record(record: &mut Record, known: &[Facts]) -> Result<Facts, Reason> {
    let members: Vec<_> = record.fields.iter().map(|field| Facts::of(&field.ty, known)).collect();
    let is_union = record.repr.is_union;
    if record.size == 0 {
        return Err("it has no bytes".into());
    }
    for (index, (field, facts)) in record.fields.iter().zip(&members).enumerate() {
        let is_tail = index + 1 == members.len()
            && !is_union
            && matches!(field.ty.resolved(), Ty::Array(element, 0, _) if !Facts::of(element, known).is_open_ended);
        if facts.is_open_ended && !is_tail {
            let name = &field.name.c;
            return Err(format!("field `{name}` nests an array without elements"));
        }
    }
    layout::solve(record, &members)?;
    record.holds_union = is_union || members.iter().any(|member| member.holds_union);

    let padding = record.fields.iter().filter_map(|field| Some(field.padding.as_ref()?.0));
    let sizes = members.iter().map(|member| member.size).chain(padding);
    let covered = if is_union { sizes.max().unwrap_or(0) } else { sizes.sum() };
    let members_have_holes = members.iter().any(|member| member.has_holes);
    let obstacle = if record.repr.is_packed() {
        Some("a packed type")
    } else if members.iter().map(|member| member.align).fold(8, usize::max) < record.align {
        Some("an over-aligned type")
    } else if is_union && members.len() > 1 && members_have_holes {
        Some("a union with a padded member")
    } else {
        members.iter().find_map(|member| member.obstacle)
    };
    Ok(Facts {
        size: record.size,
        align: record.align,
        is_aligned: record.repr.align > 1 || members.iter().any(|member| member.is_aligned),
        has_holes: members_have_holes || covered < record.size,
        holds_union: record.holds_union,
        is_open_ended: members.iter().any(|member| member.is_open_ended),
        obstacle,
    })
}

fn check_uses(kind: &Kind, known: &[Facts]) -> Result<(), Reason> {
    let is_open_ended = |ty| Facts::of(ty, known).is_open_ended;
    let is_open_array = |ty| is_open_ended(ty) && matches!(Ty::resolved(ty), Ty::Array(..));
    let refusal = || Err("it has an array without elements".into());
    match kind {
        Kind::Alias(ty) if is_open_array(ty) => refusal(),
        Kind::Constant(constant) if is_open_ended(&constant.ty) => refusal(),
        Kind::Kernel(parameters) => parameters.iter().try_for_each(|it| match &it.passing {
            Passing::Pointer { pointee, .. } if is_open_array(pointee) => refusal(),
            Passing::Value(ty) => Facts::of(ty, known).obstacle.map_or(Ok(()), |obstacle| {
                let name = &it.name.c;
                Err(format!("parameter `{name}` passes {obstacle} by value; pass it in a buffer"))
            }),
            _ => Ok(()),
        }),
        _ => Ok(()),
    }
}

impl Facts {
    fn of(ty: &Ty, known: &[Self]) -> Self {
        let plain = |size| Self { size, align: size, ..Self::default() };
        match *ty {
            Ty::Bool => Self { obstacle: Some("a `bool`"), ..plain(1) },
            Ty::Scalar(scalar) | Ty::Enum(_, scalar) => plain(scalar.size()),
            Ty::Length => plain(Scalar::Int.size()),
            Ty::Vector(lane, width) => Self {
                is_aligned: true,
                has_holes: width == 3,
                ..plain(lane.size() * width.next_power_of_two())
            },
            Ty::Array(ref element, 0, _) => Self {
                size: 0,
                is_aligned: false,
                is_open_ended: true,
                obstacle: Some("a flexible array"),
                ..Self::of(element, known)
            },
            Ty::Array(ref element, len, _) => {
                let element = Self::of(element, known);
                Self { size: element.size * len, is_aligned: false, ..element }
            }
            Ty::Record(id) => known[id],
            Ty::Alias(_, ref ty) => Self::of(ty, known),
        }
    }
}
