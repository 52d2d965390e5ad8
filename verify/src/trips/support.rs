//! What a device cannot be asked, for lack of a feature or for a known fault of its driver.

use skc_codegen::__private::{Body, Shape, TypeMap, innermost, is_long_table};
use skc_core::__private::{Kind, Scalar, Type};

use crate::runner::{Fault, Profile};
use crate::{Check, SkipReason};

// What a type can hold, at any depth, that some driver trips over.
const HALF: u8 = 1;
const THREE_LANES: u8 = 2;
const PACKING: u8 = 4;
const END_PADDING: u8 = 8;
const ARRAY_OF_ARRAYS: u8 = 16;

pub(super) struct Support<'a> {
    pub(super) device: &'a Profile,
    known: TypeMap<u8>,
}

impl<'a> Support<'a> {
    pub(super) fn new(device: &'a Profile) -> Self {
        Self { device, known: TypeMap::default() }
    }

    /// Why the device cannot have a type at all, if it cannot.
    pub(super) fn of_type(&self, ty: &Type) -> Option<SkipReason> {
        if ty.needs_fp64() && !self.device.has_fp64 {
            Some(SkipReason::NoFp64)
        } else if ty.has_flexible_tail() && self.has(Fault::FlexibleArrays) {
            Some(SkipReason::DriverBug)
        } else {
            None
        }
    }

    /// The same for a constant of that type.
    pub(super) fn of_constant(&mut self, ty: &'static Type) -> Option<SkipReason> {
        let is_fault = (self.has(Fault::HalfConstants) && self.holds(ty) & HALF != 0)
            || (self.has(Fault::LongTables) && is_long_table(ty));
        self.of_type(ty).or(is_fault.then_some(SkipReason::DriverBug))
    }

    /// The trips that the driver is known to get wrong for a type, whatever the header says.
    pub(super) fn faulty_trips(&mut self, ty: &'static Type) -> Vec<Check> {
        const MEMORY: &[Check] = &[Check::Global, Check::Constant, Check::Local];
        let holds = self.holds(ty);
        let is_packed = holds & PACKING != 0;
        let cases = [
            (Fault::LongLoops, ty.size() > 4 << 10, MEMORY),
            (Fault::PackedInLocalMemory, is_packed, &[Check::Local]),
            (Fault::ArgumentSizes, holds & (END_PADDING | ARRAY_OF_ARRAYS) != 0, &[Check::ByValue]),
            (Fault::PackedThreeLanes, is_packed && holds & THREE_LANES != 0, MEMORY),
        ];
        let met = cases.into_iter().filter(|&(fault, applies, _)| applies && self.has(fault));
        met.flat_map(|(.., trips)| trips).copied().collect()
    }

    fn has(&self, fault: Fault) -> bool {
        self.device.faults.contains(&fault)
    }

    fn holds(&mut self, ty: &'static Type) -> u8 {
        let (ty, lengths) = innermost(ty);
        let holds = match (self.known.get(&ty.id), ty.kind) {
            (Some(&known), _) => known,
            (_, Kind::Scalar(scalar)) => flag(scalar == Scalar::Half, HALF),
            (_, Kind::Vector(scalar, width)) => {
                flag(scalar == Scalar::Half, HALF) | flag(width == 3, THREE_LANES)
            }
            _ => Body::of(ty).map_or(0, |body| self.body_holds(&body)),
        };
        self.known.insert(ty.id, holds);
        holds | flag(lengths.len() > 1, ARRAY_OF_ARRAYS)
    }

    fn body_holds(&mut self, body: &Body) -> u8 {
        let start = body.members.first().map_or(0, |first| first.offset);
        let is_full =
            body.members.iter().any(|member| member.offset + member.size() == start + body.size);
        let own = flag(body.repr.is_packed(), PACKING) | flag(!is_full, END_PADDING);
        body.members.iter().fold(own, |holds, member| match &member.shape {
            Shape::Typed(ty) => holds | self.holds(ty),
            Shape::Inline(inner) => holds | self.body_holds(inner),
        })
    }
}

fn flag(applies: bool, bit: u8) -> u8 {
    if applies { bit } else { 0 }
}
