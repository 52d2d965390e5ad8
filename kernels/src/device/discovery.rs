//! Lists the devices, or says why there are none.

use std::path::PathBuf;
use std::sync::Mutex;
use std::{env, fs};

use opencl3::device::CL_DEVICE_TYPE_ALL;
use opencl3::error_codes::{CL_PLATFORM_NOT_FOUND_KHR, ClError, DLOPEN_RUNTIME_LOAD_FAILED};
use opencl3::platform;
use opencl3::types::cl_device_id;

use super::info::DeviceInfo;
use crate::{Error, ErrorKind, Result, error, lock};

/// Every device, in the loader's order.
pub(super) fn all() -> Result<Vec<DeviceInfo>> {
    // Some drivers report no devices to a second thread while they start up.
    static LISTING: Mutex<()> = Mutex::new(());
    let _alone = lock(&LISTING);

    check_oclgrind_wrapper()?;
    let platforms = match platform::get_platforms() {
        Err(ClError(DLOPEN_RUNTIME_LOAD_FAILED)) => {
            return Err(Error::NoDevice("the OpenCL library is not installed".into()));
        }
        Err(ClError(CL_PLATFORM_NOT_FOUND_KHR)) => return Err(Error::NoDevice(why_no_platform())),
        other => other.map_err(error::failed("list the platforms", "this machine"))?,
    };
    // A driver without its hardware gives an empty list or an error.
    let ids = platforms
        .iter()
        .flat_map(|platform| platform.get_devices(CL_DEVICE_TYPE_ALL).unwrap_or_default());
    let all: Vec<_> =
        ids.enumerate().map(|(index, id)| DeviceInfo::query(index, id)).collect::<Result<_>>()?;
    if all.is_empty() {
        return Err(Error::NoDevice("no installed driver has found one".into()));
    }
    Ok(all)
}

/// A sub-device is in no list, and gets the index after the last.
pub(super) fn describe(id: cl_device_id) -> Result<DeviceInfo> {
    DeviceInfo::query(all()?.iter().take_while(|info| info.raw().id() != id).count(), id)
}

/// The loader passes over a driver that it cannot load, in silence. Each is named in an `.icd` file.
fn why_no_platform() -> String {
    let vendors =
        env::var_os("OCL_ICD_VENDORS").map_or("/etc/OpenCL/vendors".into(), PathBuf::from);
    let listed = fs::read_dir(&vendors).into_iter().flatten().flatten().map(|entry| entry.path());
    let files =
        listed.chain([vendors]).filter(|path| path.extension().is_some_and(|it| it == "icd"));
    let mut complaints = Vec::from_iter(files.filter_map(|file| {
        let library = fs::read_to_string(&file).ok()?;
        Some(format!(
            "{} names {}, which is missing or does not load",
            file.display(),
            library.trim()
        ))
    }));
    complaints.sort();
    if complaints.is_empty() { "no driver is installed".into() } else { complaints.join("; ") }
}

/// `oclgrind PROGRAM` preloads a library in place of OpenCL's. opencl3 loads the real one beside it,
/// and the first call then crashes.
fn check_oclgrind_wrapper() -> Result<()> {
    let preloaded = env::var("LD_PRELOAD").unwrap_or_default();
    let oclgrind = preloaded.split([':', ' ']).find(|path| path.ends_with("liboclgrind-rt.so"));
    let Some(library) = oclgrind.filter(|_| env::var_os("OPENCL_DYLIB_PATH").is_none()) else {
        return Ok(());
    };
    Err(Error::Refused {
        kind: ErrorKind::NoDevice,
        operation: "list the devices".into(),
        device: "Oclgrind".into(),
        reason: format!(
            "its wrapper needs one more variable; run `OPENCL_DYLIB_PATH={library} oclgrind PROGRAM`"
        ),
    })
}
