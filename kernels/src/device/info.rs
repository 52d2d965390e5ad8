//! What the drivers say of their devices.

use std::sync::{Mutex, PoisonError};
use std::{env, fmt};

use opencl3::device::{self, CL_DEVICE_TYPE_ALL};
use opencl3::error_codes::{CL_PLATFORM_NOT_FOUND_KHR, ClError, DLOPEN_RUNTIME_LOAD_FAILED};
use opencl3::platform::{self, Platform};
use opencl3::types::cl_device_id;

use super::Driver;
use crate::{Error, Result};

/// The type of a device.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum DeviceKind {
    /// A graphics processor.
    Gpu,
    /// A dedicated accelerator, such as an FPGA.
    Accelerator,
    /// The host's processor.
    Cpu,
    /// None of those.
    Other,
}

impl fmt::Display for DeviceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Gpu => "GPU",
            Self::Accelerator => "accelerator",
            Self::Cpu => "CPU",
            Self::Other => "other",
        })
    }
}

/// A device that is not open yet. It displays as one line.
#[derive(Clone, Debug)]
pub struct DeviceInfo {
    pub(super) index: usize,
    raw: device::Device,
    pub(super) platform: Platform,
    pub(super) kind: DeviceKind,
    pub(super) name: String,
    pub(super) vendor: String,
    pub(super) platform_name: String,
    pub(crate) driver: Driver,
    platform_version: String,
    version: String,
    c_version: String,
    driver_version: String,
    pub(super) has_fp16: bool,
    pub(super) has_fp64: bool,
    is_little_endian: bool,
    address_bits: u32,
    max_parameter_size: usize,
    pub(crate) max_constant_size: usize,
    pub(crate) max_local_size: usize,
    pub(crate) max_buffer_size: usize,
    /// Whether it is a GPU with memory of its own.
    pub(crate) is_discrete: bool,
}

impl DeviceInfo {
    /// Its position among all devices, which `SKC_DEVICE` accepts.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Its type.
    pub fn kind(&self) -> DeviceKind {
        self.kind
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its vendor.
    pub fn vendor(&self) -> &str {
        &self.vendor
    }

    /// The name of its platform.
    pub fn platform_name(&self) -> &str {
        &self.platform_name
    }

    /// Its platform's OpenCL version, with any details that the driver adds.
    pub fn platform_version(&self) -> &str {
        &self.platform_version
    }

    /// Its own OpenCL version.
    pub fn version(&self) -> &str {
        &self.version
    }

    /// The version of OpenCL C that it compiles by default.
    pub fn c_version(&self) -> &str {
        &self.c_version
    }

    /// Its driver's version.
    pub fn driver_version(&self) -> &str {
        &self.driver_version
    }

    /// Whether it computes with `half`. Every device can store one.
    pub fn has_fp16(&self) -> bool {
        self.has_fp16
    }

    /// Whether it has `double`.
    pub fn has_fp64(&self) -> bool {
        self.has_fp64
    }

    /// Its byte order. A device whose order is not the host's cannot be opened.
    pub fn is_little_endian(&self) -> bool {
        self.is_little_endian
    }

    /// The width of its pointers.
    pub fn address_bits(&self) -> u32 {
        self.address_bits
    }

    /// How many bytes one kernel's arguments may take together.
    pub fn max_parameter_size(&self) -> usize {
        self.max_parameter_size
    }

    /// The device underneath.
    pub fn raw(&self) -> device::Device {
        self.raw
    }

    /// Its platform.
    pub fn platform(&self) -> Platform {
        self.platform
    }

    /// Every device, in the loader's order.
    pub(super) fn all() -> Result<Vec<Self>> {
        // Some drivers report no devices to a second thread while they start up.
        static LISTING: Mutex<()> = Mutex::new(());
        let _alone = LISTING.lock().unwrap_or_else(PoisonError::into_inner);

        check_oclgrind_wrapper()?;
        let platforms = match platform::get_platforms() {
            Err(ClError(DLOPEN_RUNTIME_LOAD_FAILED)) => {
                return Err(Error::NoDevice("the OpenCL library is not installed"));
            }
            Err(ClError(CL_PLATFORM_NOT_FOUND_KHR)) => {
                return Err(Error::NoDevice("no driver is installed"));
            }
            other => other.map_err(failed("list the platforms", "this machine"))?,
        };
        // A driver without its hardware gives an empty list or an error.
        let ids = platforms
            .iter()
            .flat_map(|platform| platform.get_devices(CL_DEVICE_TYPE_ALL).unwrap_or_default());
        let all: Vec<Self> =
            ids.enumerate().map(|(index, id)| Self::query(index, id)).collect::<Result<_>>()?;
        if all.is_empty() {
            Err(Error::NoDevice("no installed driver has found one"))
        } else {
            Ok(all)
        }
    }

    /// A sub-device is in no list, and gets the index after the last.
    pub(super) fn of(id: cl_device_id) -> Result<Self> {
        let all = Self::all()?;
        Self::query(all.iter().take_while(|info| info.raw.id() != id).count(), id)
    }

    fn query(index: usize, id: cl_device_id) -> Result<Self> {
        Self::try_query(index, device::Device::new(id))
            .map_err(failed("ask for the properties", &format!("device {index}")))
    }

    fn try_query(index: usize, raw: device::Device) -> opencl3::Result<Self> {
        let platform = Platform::new(raw.platform()?);
        let types = raw.dev_type()?;
        let kinds = [
            (device::CL_DEVICE_TYPE_GPU, DeviceKind::Gpu),
            (device::CL_DEVICE_TYPE_ACCELERATOR, DeviceKind::Accelerator),
            (device::CL_DEVICE_TYPE_CPU, DeviceKind::Cpu),
        ];
        // A simulator claims every type, and must not win over a real GPU.
        let kind = kinds
            .iter()
            .rfind(|(bit, _)| types & bit != 0)
            .map_or(DeviceKind::Other, |&(_, kind)| kind);
        let extensions = raw.extensions()?;
        let has = |wanted| extensions.split(' ').any(|extension| extension == wanted);
        let text = |text: opencl3::Result<String>| text.map(|text| text.trim().to_owned());
        let bytes = |size: opencl3::Result<u64>| {
            size.map(|size| usize::try_from(size).unwrap_or(usize::MAX))
        };
        let platform_name = text(platform.name())?;
        Ok(Self {
            index,
            raw,
            platform,
            kind,
            name: text(raw.name())?,
            vendor: text(raw.vendor())?,
            driver: Driver::of(&platform_name),
            platform_name,
            platform_version: text(platform.version())?,
            version: text(raw.version())?,
            c_version: text(raw.opencl_c_version())?,
            driver_version: text(raw.driver_version())?,
            has_fp16: has("cl_khr_fp16"),
            has_fp64: has("cl_khr_fp64"),
            is_little_endian: raw.endian_little()?,
            address_bits: raw.address_bits()?,
            max_parameter_size: raw.max_parameter_size()?,
            max_constant_size: bytes(raw.max_constant_buffer_size())?,
            max_local_size: bytes(raw.local_mem_size())?,
            max_buffer_size: bytes(raw.max_mem_alloc_size())?,
            is_discrete: kind == DeviceKind::Gpu && raw.host_unified_memory() == Ok(false),
        })
    }

    pub(super) fn check_byte_order(&self) -> Result<()> {
        if self.is_little_endian == cfg!(target_endian = "little") {
            return Ok(());
        }
        let order = if self.is_little_endian { "little" } else { "big" };
        Err(self.refused(
            "share data",
            format_args!(
                "it is {order}-endian and this host is not, so every number would be misread"
            ),
        ))
    }

    pub(crate) fn failed<E: Into<ClError>>(
        &self,
        operation: impl fmt::Display,
    ) -> impl FnOnce(E) -> Error {
        failed(operation, &self.name)
    }

    pub(crate) fn refused(&self, operation: impl fmt::Display, reason: impl fmt::Display) -> Error {
        Error::Refused {
            operation: operation.to_string(),
            device: self.name.clone(),
            reason: reason.to_string(),
        }
    }
}

/// `oclgrind PROGRAM` preloads a library in place of OpenCL's. opencl3 loads the real one beside it,
/// and the first call then crashes.
fn check_oclgrind_wrapper() -> Result<()> {
    let preloaded = env::var("LD_PRELOAD").unwrap_or_default();
    let oclgrind = preloaded.split([':', ' ']).find(|path| path.ends_with("liboclgrind-rt.so"));
    match oclgrind {
        Some(library) if env::var_os("OPENCL_DYLIB_PATH").is_none() => Err(Error::Refused {
            operation: "list the devices".into(),
            device: "Oclgrind".into(),
            reason: format!(
                "its wrapper needs one more variable; run `OPENCL_DYLIB_PATH={library} oclgrind PROGRAM`"
            ),
        }),
        _ => Ok(()),
    }
}

pub(super) fn failed<E: Into<ClError>>(
    operation: impl fmt::Display,
    device: &str,
) -> impl FnOnce(E) -> Error {
    move |error| Error::Driver {
        operation: operation.to_string(),
        device: device.into(),
        code: error.into().0,
    }
}

impl fmt::Display for DeviceInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { index, name, kind, platform_name, .. } = self;
        let fp16 = if self.has_fp16 { ", fp16" } else { "" };
        let fp64 = if self.has_fp64 { ", fp64" } else { "" };
        write!(f, "{index}: {name} ({kind}, {platform_name}{fp16}{fp64})")
    }
}

#[test]
fn a_device_of_the_other_byte_order_is_refused() {
    let mut info = DeviceInfo::all().unwrap().remove(0);
    info.is_little_endian = cfg!(target_endian = "big");
    let error = crate::Device::open(&info).unwrap_err().to_string();
    assert!(error.contains("-endian and this host is not"), "{error}");
}
