//! From a unit to a built program: out of the cache, or through the compiler and the checks.

use opencl3::error_codes::{CL_KERNEL_ARG_INFO_NOT_AVAILABLE, ClError};
use opencl3::kernel::Kernel;
use skc_codegen::__private::{Spelled, UNREAD_MARKER, Unit};

use super::cache::{Cache, Entry};
use super::object::Object;
use crate::{Device, Error, Result};

/// Makes the driver keep the names and the types of parameters, as the source spells them.
const ARGUMENT_INFO: &str = "-cl-kernel-arg-info";

/// The program, and the compiler's warnings.
pub(super) fn build(device: &Device, unit: &Unit) -> Result<(Object, String)> {
    let options = unit.options();
    // Saved programs can lack what that option asks for.
    let can_be_saved = unit.is_self_contained() && !options.contains(ARGUMENT_INFO);
    let cache = Cache::of(device.info()).filter(|_| can_be_saved);
    let slot = cache.as_ref().map(|cache| cache.slot(&[unit.text(), &options]));

    // Only a program that passed the checks is saved, so one from the cache needs none.
    if let Some(Entry { log, binary }) = slot.as_ref().and_then(|slot| slot.load())
        && let Ok(object) = Object::from_binary(device, &binary, &options)
    {
        return Ok((object, log));
    }
    let (object, mut log) = compile(device, unit, &options)?;
    check_parameters(&object, unit, &mut log)?;
    if let Some(slot) = slot
        && matches!(object.kernel(UNREAD_MARKER), Ok(None))
        && let Some(binary) = object.binary()
    {
        slot.store(&Entry { log: log.clone(), binary });
    }
    Ok((object, log))
}

fn compile(device: &Device, unit: &Unit, options: &str) -> Result<(Object, String)> {
    let own_name = device.info().driver.name_of_input();
    let checks_parameters = unit.kernels().any(|kernel| kernel.can_be_swapped());
    let own_option = if checks_parameters { ARGUMENT_INFO } else { "" };
    let attempt = |text: &str| {
        Object::from_source(
            device,
            text,
            format!("{own_option} {} {options}", device.info().driver.options()).trim(),
        )
    };
    let outcome = unit.build_with(attempt, |error| match error {
        Error::Build { log, .. } => Some(log),
        _ => None,
    });
    match outcome {
        Ok(object) => {
            let log = unit.relocate(&object.log(), own_name);
            Ok((object, log))
        }
        Err(Error::Build { device, log }) => {
            let mut log = unit.explain(&log, own_name);
            // Not every driver's log names an option that it refuses.
            if !options.is_empty() {
                log += &format!("the options were: {options}\n");
            }
            Err(Error::Build { device, log })
        }
        Err(other) => Err(other),
    }
}

/// Refuses kernels whose parameters are in another order than Rust's.
fn check_parameters(object: &Object, unit: &Unit, log: &mut String) -> Result<()> {
    let mut swaps = String::new();
    for signature in unit.kernels().filter(|kernel| kernel.can_be_swapped()) {
        let name = &signature.name;
        let Some(kernel) = object.kernel(name)? else { continue };
        match parameters(&kernel) {
            Ok(parameters) => {
                swaps.extend(signature.find_swap(&parameters).map(|swap| swap + "\n"))
            }
            Err(ClError(CL_KERNEL_ARG_INFO_NOT_AVAILABLE)) => {
                *log += &format!(
                    "warning: the driver hides the names of `{name}`'s parameters, so their order is unchecked\n"
                );
            }
            Err(error) => {
                return Err(object.device.failed(format_args!("inspect `{name}`"))(error));
            }
        }
    }
    if swaps.is_empty() {
        return Ok(());
    }
    Err(Error::Build { device: object.device.info().name().into(), log: swaps })
}

fn parameters(kernel: &Kernel) -> opencl3::Result<Vec<Spelled>> {
    let spelled = |index| {
        Ok(Spelled { name: kernel.get_arg_name(index)?, ty: kernel.get_arg_type_name(index)? })
    };
    (0..kernel.num_args()?).map(spelled).collect()
}
