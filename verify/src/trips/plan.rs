//! Decides which values make which trips.

use std::ops::Range;

use skc_codegen::__private::{
    Body, Model, Shape, TypeMap, innermost, obstacle_in_cuda, obstacle_to_passing_by_value,
    underlying,
};
use skc_core::__private::{Export, Kind, Placement, Repr, Type};

use super::support::Support;
use crate::{Check, SkipReason};

/// How many elements of each type make each trip.
pub(super) const ELEMENTS: usize = 3;
/// Memory kernels count in `long16`s.
pub(super) const BLOCK: usize = 128;
/// How many items a flexible array is given.
const TAIL: usize = 3;
/// Past either limit a type's layout is still checked, but its values are not.
const MAX_SIZE: usize = 16 << 20;
const MAX_STATEMENTS: usize = 1 << 16;
/// PoCL 3 takes time exponential in the depth of calls, so what lies deeper is written in place.
const MAX_CALL_DEPTH: usize = 6;
/// Every device takes 128 arguments, and each type needs two.
const MAX_TYPES_IN_A_KERNEL: usize = 60;

#[derive(Default)]
pub(super) struct Plan {
    /// Each after those that it holds.
    pub(super) subjects: Vec<Subject>,
    pub(super) cases: Vec<Case>,
    /// The cases that each memory kernel runs.
    pub(super) batches: Vec<Range<usize>>,
    /// The subjects that each by-value kernel takes.
    pub(super) groups: Vec<Vec<usize>>,
    /// The first case of each struct and union, which is how a type that holds one reaches it.
    pub(super) first_cases: TypeMap<usize>,
    /// The strictest alignment of any type that makes a trip.
    pub(super) buffer_align: usize,
}

/// A type with a row in the report.
pub(super) struct Subject {
    pub(super) ty: &'static Type,
    pub(super) name: String,
    /// Why the device cannot have it at all.
    pub(super) unsupported: Option<SkipReason>,
    /// Empty if its values cannot make any trip.
    pub(super) cases: Range<usize>,
    /// The distance between elements, which leaves room for any flexible array.
    pub(super) stride: usize,
    /// The trips that it cannot make, with the reason.
    pub(super) skipped: Vec<(Check, SkipReason)>,
}

/// Fields of one subject that do not overlap. A type has one case, and one more for each further
/// member of a union in it. Unions that are types of their own are left to their own cases, so the
/// total stays linear.
pub(super) struct Case {
    pub(super) subject: usize,
    pub(super) steps: Vec<Step>,
    /// How many statements it has once its calls are inlined, as some compilers do.
    statements: usize,
    /// The longest chain of calls that starts in it.
    call_depth: usize,
}

/// One field of a case, or the whole of a type that has no fields.
pub(super) struct Step {
    /// With a leading dot, unless it is empty.
    pub(super) path: String,
    pub(super) offset: usize,
    pub(super) ty: &'static Type,
    /// Whether packing may have left it misaligned, so that no pointer to it may be formed.
    pub(super) is_packed: bool,
}

/// The length that an array is tested with.
pub(super) fn tested_len(len: usize) -> usize {
    if len == 0 { TAIL } else { len }
}

impl Plan {
    pub(super) fn new(model: &Model, exports: &[Export], support: &mut Support) -> Self {
        let mut plan =
            Self { buffer_align: BLOCK.min(support.device.max_buffer_align), ..Self::default() };

        // Built-in types and arrays have no definition, and are tested where the header names them.
        let mut seen = TypeMap::default();
        let exported = exports.iter().flat_map(Export::types);
        let unnamed = exported
            .filter(|ty| ty.item().is_none() && ty.size() > 0 && seen.insert(ty.id, ()).is_none());
        let mut passable = TypeMap::default();
        for ty in model.types().map(|named| named.ty).chain(unnamed) {
            plan.add(ty, model.declaration(ty, ""), support, &mut passable);
        }
        plan.batch(support.device.statements_in_a_kernel);
        plan.group(support.device.argument_bytes_in_a_kernel);
        plan
    }

    fn add(
        &mut self,
        ty: &'static Type,
        name: String,
        support: &mut Support,
        passable: &mut TypeMap<bool>,
    ) {
        let mut views = vec![Vec::new()];
        match Body::of(underlying(ty)) {
            Some(body) => split(&body, "", false, 0, &mut views),
            None => views[0].push(Step { path: String::new(), offset: 0, ty, is_packed: false }),
        }
        if !support.device.has_flexible_arrays {
            views[0].retain(|step| !matches!(step.ty.kind, Kind::Array(_, 0)));
        }
        let end = |step: &Step| match step.ty.kind {
            Kind::Array(item, 0) => step.offset + TAIL * item.size(),
            _ => 0,
        };
        let stride =
            views[0].iter().map(end).fold(ty.size(), usize::max).next_multiple_of(ty.align());

        let (subject, first) = (self.subjects.len(), self.cases.len());
        let unsupported = support.of_type(ty);
        let case = |steps: Vec<Step>| {
            let statements = steps
                .iter()
                .fold(0, |sum: usize, step| sum.saturating_add(self.statements(step.ty)));
            let callees =
                steps.iter().filter_map(|step| self.first_cases.get(&innermost(step.ty).0.id));
            let call_depth =
                callees.map(|&callee| self.cases[callee].call_depth + 1).max().unwrap_or(0);
            Case { subject, steps, statements, call_depth }
        };
        let cases: Vec<Case> = views.into_iter().map(case).collect();
        let fits = stride <= MAX_SIZE && cases.iter().all(|case| case.statements <= MAX_STATEMENTS);
        if unsupported.is_none() && fits {
            self.first_cases.insert(ty.id, first);
            self.cases.extend(cases);
        }

        let skipped = skipped_trips(ty, stride, fits, support, passable);
        if ty.align() <= support.device.max_buffer_align {
            self.buffer_align = self.buffer_align.max(ty.align());
        }
        self.subjects.push(Subject {
            ty,
            name,
            unsupported,
            cases: first..self.cases.len(),
            stride,
            skipped,
        });
    }

    fn statements(&self, ty: &'static Type) -> usize {
        match underlying(ty).kind {
            Kind::Array(element, _) => self.statements(element.get()).saturating_add(1),
            Kind::Record(_) | Kind::Enum(_) => self
                .first_cases
                .get(&underlying(ty).id)
                .map_or(usize::MAX, |&case| self.cases[case].statements),
            _ => 1,
        }
    }

    fn batch(&mut self, limit: usize) {
        let (mut start, mut statements) = (0, 0);
        for (end, case) in (1..).zip(&self.cases) {
            statements += case.statements;
            if statements >= limit || end == self.cases.len() {
                self.batches.push(start..end);
                (start, statements) = (end, 0);
            }
        }
    }

    /// Each kernel costs a driver far more than its code does, so they are filled up.
    fn group(&mut self, max_bytes: usize) {
        for (index, subject) in
            self.subjects.iter().enumerate().filter(|(_, subject)| subject.makes(Check::ByValue))
        {
            let has_room = |group: &&mut Vec<usize>| {
                let types =
                    group.iter().map(|&member| self.subjects[member].ty).chain([subject.ty]);
                group.len() < MAX_TYPES_IN_A_KERNEL && arguments(types) <= max_bytes
            };
            match self.groups.iter_mut().rev().take(16).find(has_room) {
                Some(group) => group.push(index),
                None => self.groups.push(vec![index]),
            }
        }
    }

    /// The case that tests a struct, a union or an enum with data, where another type holds it.
    pub(super) fn case_of(&self, ty: &Type) -> (usize, &Case) {
        let index = self.first_cases[&ty.id];
        (index, &self.cases[index])
    }
}

impl Case {
    pub(super) fn can_be_called(&self) -> bool {
        self.call_depth < MAX_CALL_DEPTH
    }
}

impl Subject {
    pub(super) fn makes(&self, check: Check) -> bool {
        !self.cases.is_empty() && self.skipped.iter().all(|&(skipped, _)| skipped != check)
    }
}

/// The trips that a type cannot make, each with the first reason. `fits` is about verify's limits.
fn skipped_trips(
    ty: &'static Type,
    stride: usize,
    fits: bool,
    support: &mut Support,
    passable: &mut TypeMap<bool>,
) -> Vec<(Check, SkipReason)> {
    use Check::{ByValue, Constant, Global, Local};
    use SkipReason::{NotAllowed, OverAligned, TooLarge};

    let (device, bytes) = (support.device, ELEMENTS.saturating_mul(stride));
    let can_be_passed = match device.takes_any_value {
        true => obstacle_in_cuda(ty).is_none(),
        false => obstacle_to_passing_by_value(ty, passable).is_none(),
    };
    let rules: [(bool, &[Check], SkipReason); 7] = [
        (!can_be_passed, &[ByValue], NotAllowed),
        (!fits, &[Global, Constant, Local, ByValue], TooLarge),
        (bytes > device.max_constant_size, &[Constant], TooLarge),
        (bytes.next_multiple_of(BLOCK) > device.max_local_size, &[Local], TooLarge),
        (arguments([ty]) > device.max_parameter_size, &[ByValue], TooLarge),
        (ty.align() > device.max_buffer_align, &[Global, Constant, Local, ByValue], OverAligned),
        (ty.align() > device.max_local_align, &[Local], OverAligned),
    ];
    let ruled_out = rules.into_iter().filter(|&(applies, ..)| applies);
    let ruled_out =
        ruled_out.flat_map(|(_, trips, why)| trips.iter().map(move |&trip| (trip, why)));
    let faulty = support.faulty_trips(ty).into_iter().map(|trip| (trip, SkipReason::DriverBug));
    let mut skipped = Vec::from_iter(ruled_out.chain(faulty));
    skipped.sort_by_key(|&(trip, _)| trip as usize);
    skipped.dedup_by_key(|&mut (trip, _)| trip);
    skipped
}

/// The bytes that a by-value kernel's arguments take: a pointer, two `uint`s, and each type after a
/// `uchar` that forces the driver to align it.
fn arguments(types: impl IntoIterator<Item = &'static Type>) -> usize {
    let mut all = Placement::new(Repr::STRUCT);
    all.place(16, 8);
    for ty in types {
        all.place(1, 1);
        all.place(ty.size(), ty.align());
    }
    all.end()
}

/// Adds a body's fields to one view, but for each later member of a union, which starts its own.
fn split(body: &Body, prefix: &str, is_packed: bool, view: usize, views: &mut Vec<Vec<Step>>) {
    let is_packed = is_packed || body.repr.is_packed();
    for (index, member) in body.members.iter().enumerate() {
        let is_alternative = body.repr.is_union && index > 0;
        let view = if is_alternative { views.len() } else { view };
        views.extend(is_alternative.then(Vec::new));
        let path = member.path(prefix);
        match &member.shape {
            Shape::Typed(ty) => views[view].push(Step {
                path: format!(".{path}"),
                offset: member.offset,
                ty,
                is_packed,
            }),
            Shape::Inline(inner) => split(inner, &path, is_packed, view, views),
        }
    }
}
