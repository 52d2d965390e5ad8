//! What a device cannot be asked, for lack of a feature or for a known fault of its driver.

use skc_codegen::__private::{Body, Shape, TypeMap, innermost};
use skc_types::__private::{Kind, Scalar, Type};

use super::Check;
use crate::device::Driver;
use crate::{DeviceInfo, DeviceKind};

// What a type can hold, at any depth, that some driver trips over.
const HALF: u8 = 1;
const THREE_LANES: u8 = 2;
const PACKING: u8 = 4;
const END_PADDING: u8 = 8;
const ARRAY_OF_ARRAYS: u8 = 16;

pub(super) struct Support<'a> {
    pub(super) device: &'a DeviceInfo,
    known: TypeMap<u8>,
}

impl<'a> Support<'a> {
    pub(super) fn new(device: &'a DeviceInfo) -> Self {
        Self { device, known: TypeMap::default() }
    }

    /// Why the device cannot have a type at all, if it cannot.
    pub(super) fn of_type(&self, ty: &Type) -> Option<&'static str> {
        if ty.needs_fp64() && !self.device.has_fp64() {
            Some("no fp64")
        } else if ty.has_flexible_tail() && self.is(Driver::Rusticl) {
            Some("driver bug: rusticl exits on a flexible array")
        } else {
            None
        }
    }

    /// The same for a constant of that type.
    pub(super) fn of_constant(&mut self, ty: &'static Type) -> Option<&'static str> {
        let is_fault = self.is(Driver::Oclgrind) && self.holds(ty) & HALF != 0;
        self.of_type(ty).or(is_fault.then_some("driver bug: Oclgrind has no half constants"))
    }

    /// The trips that the driver is known to get wrong for a type, whatever the header says.
    pub(super) fn faulty_trips(
        &mut self,
        ty: &'static Type,
    ) -> impl Iterator<Item = Check> + use<> {
        const MEMORY: &[Check] = &[Check::Global, Check::Constant, Check::Local];
        let holds = self.holds(ty);
        let is_llvmpipe = self.is_llvmpipe();
        let faults = [
            // It abandons a kernel's loops after 65,535 rounds in all.
            (is_llvmpipe && ty.size() > 4 << 10, MEMORY),
            // It misplaces a misaligned access to local memory.
            (is_llvmpipe && holds & PACKING != 0, &[Check::Local]),
            // It gets the size of such an argument wrong, and then refuses the value.
            (
                self.is(Driver::Rusticl) && holds & (END_PADDING | ARRAY_OF_ARRAYS) != 0,
                &[Check::ByValue],
            ),
            // It stores a 3-vector lane by lane, forgets the packing, and reports the misalignment.
            (self.is(Driver::Oclgrind) && holds & PACKING != 0 && holds & THREE_LANES != 0, MEMORY),
        ];
        faults.into_iter().filter(|&(applies, _)| applies).flat_map(|(_, trips)| trips).copied()
    }

    /// Each statement runs three times, so optimising is most of the cost. Only NVIDIA's compiler
    /// is slower without it.
    pub(super) fn build_options(&self) -> &'static str {
        if self.is(Driver::Nvidia) { "-w" } else { "-w -cl-opt-disable" }
    }

    /// Each kernel has a fixed cost, but llvmpipe translates the whole of one at every launch.
    pub(super) fn statements_in_a_kernel(&self) -> usize {
        if self.is_llvmpipe() { 200 } else { 10_000 }
    }

    /// PoCL links each kernel apart, at a fixed cost. On a CPU it passes arguments in memory, and
    /// the limit that it reports is only the least that OpenCL allows.
    pub(super) fn argument_bytes_in_a_kernel(&self) -> usize {
        let is_unlimited = self.is(Driver::Pocl) && self.device.kind() == DeviceKind::Cpu;
        if is_unlimited { 32 << 10 } else { self.device.max_parameter_size() }
    }

    fn is_llvmpipe(&self) -> bool {
        self.device.name().starts_with("llvmpipe")
    }

    fn is(&self, driver: Driver) -> bool {
        self.device.driver == driver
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
