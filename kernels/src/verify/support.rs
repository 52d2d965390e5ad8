//! What a device cannot be asked, for lack of a feature or for a known fault of its driver.

use skc_types::description::Type;

use super::Check;
use crate::DeviceInfo;

/// Why a device cannot have a type at all, if it cannot.
pub(super) fn of_type(ty: &Type, device: &DeviceInfo) -> Option<&'static str> {
    if ty.needs_fp64() && !device.has_fp64() {
        Some("no fp64")
    } else if ty.has_flexible_tail() && is_rusticl(device) {
        Some("driver fault: rusticl exits on a flexible array")
    } else {
        None
    }
}

/// The same for a constant of that type.
pub(super) fn of_constant(ty: &Type, device: &DeviceInfo) -> Option<&'static str> {
    let is_fault = ty.has_half() && is_oclgrind(device);
    of_type(ty, device).or(is_fault.then_some("driver fault: Oclgrind has no half constants"))
}

/// The trips that a driver is known to get wrong for a type, whatever the header says.
pub(super) fn faulty_trips(ty: &Type, device: &DeviceInfo) -> impl Iterator<Item = Check> {
    const MEMORY: &[Check] = &[Check::Global, Check::Constant, Check::Local];
    let is_llvmpipe = device.name().starts_with("llvmpipe");
    let faults = [
        // It abandons a kernel's loops after 65,535 rounds in all.
        (is_llvmpipe && ty.size() > 8 << 10, MEMORY),
        // It misplaces a misaligned access to local memory.
        (is_llvmpipe && ty.has_packing(), &[Check::Local]),
        // It leaves that padding out of an argument's size, and then refuses the value.
        (is_rusticl(device) && ty.has_end_padding(), &[Check::ByValue]),
        // It stores a 3-vector lane by lane, forgets the packing, and reports the misalignment.
        (is_oclgrind(device) && ty.has_packing() && ty.has_three_lanes(), MEMORY),
    ];
    faults.into_iter().filter(|&(applies, _)| applies).flat_map(|(_, trips)| trips).copied()
}

fn is_rusticl(device: &DeviceInfo) -> bool {
    device.platform_name() == "rusticl"
}

fn is_oclgrind(device: &DeviceInfo) -> bool {
    device.platform_name() == "Oclgrind"
}
