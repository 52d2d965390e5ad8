//! Which types survive being a kernel's by-value argument on every driver.

use skc_core::__private::{Kernel, Kind, Passing, Type};

use crate::Error;
use crate::model::{Body, Member, Shape, TypeMap, innermost, underlying, unsupported};

pub(super) fn check(kernel: &Kernel) -> Result<(), Error> {
    for parameter in kernel.parameters {
        if let Passing::Value(ty) = parameter.passing
            && let Some((path, obstacle)) =
                obstacle_to_passing_by_value(ty.get(), &mut TypeMap::default())
        {
            let name = parameter.name;
            let remedy = "pass it in a buffer, as `&[T]` or `Constant<T>`";
            let reason = format!(
                "cannot take `{name}` by value, because `{name}{path}` {obstacle}; {remedy}"
            );
            return Err(unsupported(&kernel.item, reason));
        }
    }
    Ok(())
}

/// The path of a field, and what is wrong with it.
type Obstacle = (String, &'static str);

/// `cleared` remembers the types that have none, and whether they have holes.
pub fn obstacle_to_passing_by_value(
    ty: &'static Type,
    cleared: &mut TypeMap<bool>,
) -> Option<Obstacle> {
    if matches!(underlying(ty).kind, Kind::Array(..)) {
        return Some((String::new(), "is an array, which C passes as a pointer"));
    }
    if ty.has_flexible_tail() {
        return Some((String::new(), "ends in a flexible array"));
    }
    inspect(ty, cleared).err()
}

/// Returns whether the type has bytes that no lane covers.
fn inspect(ty: &'static Type, cleared: &mut TypeMap<bool>) -> Result<bool, Obstacle> {
    let (ty, _) = innermost(ty);
    if let Some(&has_holes) = cleared.get(&ty.id) {
        return Ok(has_holes);
    }
    let has_holes = match (&ty.kind, Body::of(ty)) {
        (Kind::Bool, _) => return Err((String::new(), "is a `bool`, which OpenCL forbids there")),
        (_, Some(body)) => inspect_body(&body, cleared)?,
        (kind, None) => matches!(kind, Kind::Vector(_, 3)),
    };
    cleared.insert(ty.id, has_holes);
    Ok(has_holes)
}

/// rusticl copies a struct as if it were unpacked, and a union as one of its members. PoCL 3 puts a
/// struct on the stack at the alignment of its members, or 8, and reads it at its own.
fn inspect_body(body: &Body, cleared: &mut TypeMap<bool>) -> Result<bool, Obstacle> {
    if body.repr.is_packed() {
        return Err((String::new(), "is packed, and some drivers corrupt that"));
    }
    if body.members.iter().map(Member::align).fold(8, usize::max) < body.repr.align {
        return Err((String::new(), "has `repr(align)`, and some drivers misplace that"));
    }
    let sizes = body.members.iter().map(Member::size);
    let covered = if body.repr.is_union { sizes.max().unwrap_or(0) } else { sizes.sum() };
    let mut has_holes = covered < body.size;
    for member in &body.members {
        let verdict = match &member.shape {
            Shape::Typed(ty) => inspect(ty, cleared),
            Shape::Inline(inner) => inspect_body(inner, cleared),
        };
        let verdict =
            verdict.and_then(|holes| match holes && body.repr.is_union && body.members.len() > 1 {
                true => Err((
                    String::new(),
                    "has padding inside a union, where some drivers lose the other members' bytes",
                )),
                false => Ok(holes),
            });
        let dot = if member.name.is_empty() { "" } else { "." };
        has_holes |= verdict
            .map_err(|(path, obstacle)| (format!("{dot}{}{path}", member.name), obstacle))?;
    }
    Ok(has_holes)
}
