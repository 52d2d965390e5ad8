//! What the drivers say of their devices.

use std::fmt;

use opencl3::device;
use opencl3::error_codes::ClError;
use opencl3::platform::Platform;
use opencl3::types::cl_device_id;

use crate::driver::Driver;
use crate::error::failed;
use crate::{Error, ErrorKind, Result};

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
    max_constant_size: usize,
    max_local_size: usize,
    max_buffer_size: usize,
    memory_size: u64,
    compute_units: usize,
    max_work_group_size: usize,
    max_work_group_extent: [usize; 3],
    slice_alignment: usize,
    /// What the driver's own buffers are aligned to.
    pub(crate) buffer_align: usize,
    shares_host_memory: bool,
    /// Why skc cannot work with it, if it cannot.
    pub(super) obstacle: Option<&'static str>,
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

    /// How many bytes one `Constant` argument may have.
    pub fn max_constant_size(&self) -> usize {
        self.max_constant_size
    }

    /// How many bytes of local memory a work-group may use.
    pub fn max_local_size(&self) -> usize {
        self.max_local_size
    }

    /// How many bytes one buffer may have.
    pub fn max_buffer_size(&self) -> usize {
        self.max_buffer_size
    }

    /// How many bytes of memory it has in all.
    pub fn memory_size(&self) -> u64 {
        self.memory_size
    }

    /// The strictest alignment that a buffer's elements may have. On a CPU that is any.
    pub fn max_buffer_align(&self) -> usize {
        if self.kind == DeviceKind::Cpu { usize::MAX } else { self.buffer_align }
    }

    /// How many compute units it has: a CPU's threads, or a GPU's multiprocessors.
    pub fn compute_units(&self) -> usize {
        self.compute_units
    }

    /// How many work-items a work-group may have. A kernel may allow fewer.
    pub fn max_work_group_size(&self) -> usize {
        self.max_work_group_size
    }

    /// How many it may have along x, y and z.
    pub fn max_work_group_extent(&self) -> [usize; 3] {
        self.max_work_group_extent
    }

    /// A slice that is passed to a kernel starts at a multiple of this many bytes.
    pub fn slice_alignment(&self) -> usize {
        self.slice_alignment
    }

    /// Whether its buffers are in the host's memory, so that mapping one copies nothing.
    pub fn shares_host_memory(&self) -> bool {
        self.shares_host_memory
    }

    /// The device underneath.
    pub fn raw(&self) -> device::Device {
        self.raw
    }

    /// Its platform.
    pub fn platform(&self) -> Platform {
        self.platform
    }

    pub(super) fn query(index: usize, id: cl_device_id) -> Result<Self> {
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
        let (driver, c_version) = (Driver::of(&platform_name), text(raw.opencl_c_version())?);
        let extent = raw.max_work_item_sizes()?;
        let slice_alignment = (raw.mem_base_addr_align()? as usize / 8).max(1);
        let shares_host_memory = raw.host_unified_memory() == Ok(true);
        Ok(Self {
            index,
            raw,
            platform,
            kind,
            name: text(raw.name())?,
            vendor: text(raw.vendor())?,
            driver,
            platform_name,
            platform_version: text(platform.version())?,
            version: text(raw.version())?,
            obstacle: obstacle(raw.available()?, raw.compiler_available()?, &c_version),
            c_version,
            driver_version: text(raw.driver_version())?,
            has_fp16: has("cl_khr_fp16"),
            has_fp64: has("cl_khr_fp64"),
            is_little_endian: raw.endian_little()?,
            address_bits: raw.address_bits()?,
            max_parameter_size: raw.max_parameter_size()?,
            max_constant_size: bytes(raw.max_constant_buffer_size())?,
            max_local_size: bytes(raw.local_mem_size())?,
            max_buffer_size: bytes(raw.max_mem_alloc_size())?,
            memory_size: raw.global_mem_size()?,
            compute_units: raw.max_compute_units()? as usize,
            max_work_group_size: raw.max_work_group_size()?,
            max_work_group_extent: std::array::from_fn(|axis| {
                extent.get(axis).copied().unwrap_or(1)
            }),
            slice_alignment,
            // On a CPU, rusticl gives less than it promises.
            buffer_align: if driver == Driver::Rusticl && kind == DeviceKind::Cpu {
                64
            } else {
                slice_alignment
            },
            shares_host_memory,
            is_discrete: kind == DeviceKind::Gpu && !shares_host_memory,
        })
    }

    #[cfg(test)]
    pub(crate) fn pretend_to_be_discrete(&mut self) {
        (self.is_discrete, self.shares_host_memory) = (true, false);
    }

    pub(super) fn check_usable(&self) -> Result<()> {
        if let Some(obstacle) = self.obstacle {
            let reason =
                format_args!("{obstacle}; choose another device, or install a newer driver");
            return Err(self.refused(ErrorKind::Unsupported, "run kernels", reason));
        }
        if self.is_little_endian == cfg!(target_endian = "little") {
            return Ok(());
        }
        let order = if self.is_little_endian { "little" } else { "big" };
        Err(self.refused(
            ErrorKind::Unsupported,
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

    pub(crate) fn refused(
        &self,
        kind: ErrorKind,
        operation: impl fmt::Display,
        reason: impl fmt::Display,
    ) -> Error {
        Error::Refused {
            kind,
            operation: operation.to_string(),
            device: self.name.clone(),
            reason: reason.to_string(),
        }
    }
}

fn obstacle(is_available: bool, has_compiler: bool, c_version: &str) -> Option<&'static str> {
    if !is_available {
        Some("its driver says that it is not available")
    } else if !has_compiler {
        Some("its driver has no compiler")
    } else if ["OpenCL C 1.0", "OpenCL C 1.1"].iter().any(|old| c_version.starts_with(old)) {
        Some("it has no OpenCL C 1.2, which skc needs")
    } else {
        None
    }
}

impl fmt::Display for DeviceInfo {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { index, name, kind, platform_name, .. } = self;
        let fp16 = if self.has_fp16 { ", fp16" } else { "" };
        let fp64 = if self.has_fp64 { ", fp64" } else { "" };
        write!(f, "{index}: {name} ({kind}, {platform_name}{fp16}{fp64})")?;
        self.obstacle.map_or(Ok(()), |obstacle| write!(f, ", unusable: {obstacle}"))
    }
}

#[test]
fn a_device_of_the_other_byte_order_is_refused() {
    let mut info = crate::Selector::new().list().unwrap().remove(0);
    info.is_little_endian = cfg!(target_endian = "big");
    let error = crate::Device::open(&info).unwrap_err().to_string();
    assert!(error.contains("-endian and this host is not"), "{error}");
}

#[test]
fn a_device_that_cannot_build_is_refused_with_the_cause() {
    let mut info = crate::Selector::new().list().unwrap().remove(0);
    assert_eq!(obstacle(true, true, "OpenCL C 1.2 PoCL"), None);
    for (is_available, has_compiler, c_version, cause) in [
        (true, true, "OpenCL C 1.1", "OpenCL C 1.2"),
        (true, false, "OpenCL C 3.0", "no compiler"),
        (false, true, "OpenCL C 3.0", "not available"),
    ] {
        info.obstacle = obstacle(is_available, has_compiler, c_version);
        let error = crate::Device::open(&info).unwrap_err();
        assert!(
            error.kind() == ErrorKind::Unsupported && error.to_string().contains(cause),
            "{error}"
        );
    }
}
