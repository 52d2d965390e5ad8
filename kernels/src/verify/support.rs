//! What a device cannot be asked, for lack of a feature or for a known fault of its driver.

use skc_codegen::model::is_macro;
use skc_types::description::Type;

use crate::DeviceInfo;

/// Why a device cannot have a type at all, if it cannot.
pub(super) fn of_type(ty: &Type, device: &DeviceInfo) -> Option<&'static str> {
    if ty.needs_fp64() && !device.has_fp64() {
        Some("no fp64")
    } else if ty.has_flexible_tail() && device.platform_name() == "rusticl" {
        Some("driver fault: rusticl exits on a flexible array")
    } else {
        None
    }
}

/// The same for a constant of that type.
pub(super) fn of_constant(ty: &'static Type, device: &DeviceInfo) -> Option<&'static str> {
    let is_fault = ty.has_half() && !is_macro(ty) && device.platform_name() == "Oclgrind";
    of_type(ty, device).or(is_fault.then_some("driver fault: Oclgrind has no tables of halves"))
}
