//! Applies the rules for by-value arguments, which are in `skc_names`, to descriptions.

use skc_core::__private::{Kernel, Kind, Passing, Type};
use skc_names::by_value::{self, Holes, Member, Obstacle, Record, Verdict};

use crate::Error;
use crate::model::{Body, Shape, TypeMap, innermost, underlying, unsupported};

pub(super) fn check(kernel: &Kernel) -> Result<(), Error> {
    let obstacle_to = |ty| match kernel.apis.has_opencl() {
        true => obstacle_to_passing_by_value(ty, &mut TypeMap::default()),
        false => obstacle_in_cuda(ty),
    };
    for parameter in kernel.parameters {
        if let Passing::Value(ty) = parameter.passing
            && let Some(obstacle) = obstacle_to(ty.get())
        {
            let remedy = "pass it in a buffer, as `&[T]` or `Constant<T>`";
            let reason = format!("{}; {remedy}", obstacle.explain(parameter.name));
            return Err(unsupported(&kernel.item, reason));
        }
    }
    Ok(())
}

/// `cleared` remembers the types that have no obstacle, and whether they have holes.
pub fn obstacle_to_passing_by_value(
    ty: &'static Type,
    cleared: &mut TypeMap<bool>,
) -> Option<Obstacle> {
    obstacle_in_c(ty, inspect(ty, cleared))
}

/// The rules for what a value holds are those of OpenCL's drivers. CUDA copies any bytes.
pub fn obstacle_in_cuda(ty: &'static Type) -> Option<Obstacle> {
    obstacle_in_c(ty, Ok(Holes(false)))
}

/// What C itself cannot pass, or else what the verdict on the type's contents says.
fn obstacle_in_c(ty: &'static Type, contents: Verdict) -> Option<Obstacle> {
    let is_array = matches!(underlying(ty).kind, Kind::Array(..));
    by_value::parameter(is_array, ty.has_flexible_tail(), contents)
}

fn inspect(ty: &'static Type, cleared: &mut TypeMap<bool>) -> Verdict {
    let (holds_atomic, (ty, _)) = (ty.holds_atomic(), innermost(ty));
    if holds_atomic && matches!(ty.kind, Kind::Scalar(_)) {
        return by_value::atomic();
    }
    if let Some(&has_holes) = cleared.get(&ty.id) {
        return Ok(Holes(has_holes));
    }
    let holes = match (&ty.kind, Body::of(ty)) {
        (Kind::Bool, _) => by_value::boolean(),
        (Kind::Vector(_, width), _) => by_value::number(*width),
        (_, Some(body)) => inspect_body(&body, cleared),
        (_, None) => by_value::number(1),
    }?;
    cleared.insert(ty.id, holes.0);
    Ok(holes)
}

fn inspect_body(body: &Body, cleared: &mut TypeMap<bool>) -> Verdict {
    let (mut members, mut is_refused) = (Vec::new(), false);
    for member in &body.members {
        let verdict = match &member.shape {
            // Only the first obstacle is told, and a search for more could take exponential time.
            _ if is_refused => Ok(Holes(false)),
            Shape::Typed(ty) => inspect(ty, cleared),
            Shape::Inline(inner) => inspect_body(inner, cleared),
        };
        is_refused |= verdict.is_err();
        members.push(Member {
            name: member.name,
            size: member.size(),
            align: member.align(),
            verdict,
        });
    }
    let Body { repr, size, .. } = *body;
    let (is_union, is_packed) = (repr.is_union, repr.is_packed());
    by_value::record(Record { is_union, is_packed, align: repr.align, size }, members)
}
