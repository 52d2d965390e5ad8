//! What skc-verify must know of an OpenCL device.

use skc_verify::__private::{Fault, Profile};

use crate::driver::Driver;
use crate::program::LOCAL_ALIGN;
use crate::{DeviceInfo, DeviceKind};

pub(super) fn of(device: &DeviceInfo) -> Profile {
    let is_llvmpipe = device.name().starts_with("llvmpipe");
    // PoCL links each kernel apart, at a fixed cost. On a CPU it passes arguments in memory, and
    // the limit that it reports is only the least that OpenCL allows.
    let takes_any_arguments = device.driver == Driver::Pocl && device.kind() == DeviceKind::Cpu;
    Profile {
        name: format!("{} ({})", device.name(), device.platform_name()),
        has_fp64: device.has_fp64(),
        has_flexible_arrays: true,
        takes_any_value: false,
        max_table_size: device.max_constant_size(),
        max_constant_size: device.max_constant_size(),
        max_local_size: device.max_local_size(),
        max_buffer_align: device.max_buffer_align(),
        max_local_align: LOCAL_ALIGN,
        max_parameter_size: device.max_parameter_size(),
        argument_bytes_in_a_kernel: if takes_any_arguments {
            32 << 10
        } else {
            device.max_parameter_size()
        },
        // Each kernel has a fixed cost, but llvmpipe translates the whole of one at every launch.
        statements_in_a_kernel: if is_llvmpipe { 200 } else { 10_000 },
        faults: faults(device.driver, device.driver_version(), is_llvmpipe),
    }
}

/// A fault is excused only in the release that was seen to have it. Any other is put to the test.
fn faults(driver: Driver, version: &str, is_llvmpipe: bool) -> Vec<Fault> {
    let mut faults = Vec::new();
    if driver == Driver::Rusticl {
        // This is a limit of SPIR-V, and skc's headers keep such a table from every release.
        faults.push(Fault::LongTables);
    }
    if driver == Driver::Rusticl && version.starts_with("22.3.") {
        faults.extend([Fault::FlexibleArrays, Fault::ArgumentSizes]);
        if is_llvmpipe {
            faults.extend([Fault::LongLoops, Fault::PackedInLocalMemory]);
        }
    }
    if driver == Driver::Oclgrind && version == "Oclgrind 21.10" {
        faults.extend([Fault::HalfConstants, Fault::PackedThreeLanes]);
    }
    faults
}

#[test]
fn a_later_release_is_excused_nothing() {
    assert!(faults(Driver::Rusticl, "22.3.6", true).contains(&Fault::PackedInLocalMemory));
    assert_eq!(faults(Driver::Rusticl, "24.2.8", true), [Fault::LongTables]);
    assert_eq!(faults(Driver::Oclgrind, "Oclgrind 21.10", false).len(), 2);
    assert_eq!(faults(Driver::Oclgrind, "Oclgrind 26.3", false), []);
}
