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
    let is_fault = ty.has_half() && device.platform_name() == "Oclgrind";
    of_type(ty, device).or(is_fault.then_some("driver fault: Oclgrind has no half constants"))
}

/// The trips that a driver is known to get wrong for a type, whatever the header says.
pub(super) fn faulty_trips(ty: &Type, device: &DeviceInfo) -> &'static [Check] {
    match device.name().starts_with("llvmpipe") {
        // It abandons a kernel's loops after 65,535 rounds in all.
        true if ty.size() > 8 << 10 => &[Check::Global, Check::Constant, Check::Local],
        // It rounds the address of a misaligned access to local memory down.
        true if ty.has_packing() => &[Check::Local],
        _ => &[],
    }
}

/// rusticl leaves the padding at the end of a struct out of the size of an argument.
pub(super) fn miscounts_argument(ty: &Type, device: &DeviceInfo) -> bool {
    ty.has_padding() && is_rusticl(device)
}

fn is_rusticl(device: &DeviceInfo) -> bool {
    device.platform_name() == "rusticl"
}
