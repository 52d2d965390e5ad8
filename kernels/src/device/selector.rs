//! Narrowing the devices down to one.

use std::{fmt, io};

use opencl3::platform::Platform;

use super::info::{DeviceInfo, DeviceKind};
use super::open::Device;
use super::{discovery, menu};
use crate::{Error, Result};

type Filter<'a> = Box<dyn FnOnce(&mut Vec<DeviceInfo>) + 'a>;

/// A chain of filters over the devices, applied in order.
///
/// ```
/// use skc_kernels::{DeviceKind, Selector};
///
/// for device in Selector::new().list()? {
///     println!("{device}");
/// }
/// let gpu = Selector::new().kind(DeviceKind::Gpu).text("no such vendor").fp64().select();
/// assert!(gpu.is_err());
/// # Ok::<(), skc_kernels::Error>(())
/// ```
#[derive(Default)]
#[must_use]
pub struct Selector<'a> {
    /// Each with what it asks for, in words.
    filters: Vec<(String, Filter<'a>)>,
}

impl<'a> Selector<'a> {
    /// Starts with every device.
    pub fn new() -> Self {
        Self::default()
    }

    /// Keeps the devices of one type.
    pub fn kind(self, kind: DeviceKind) -> Self {
        self.each(format!("type {kind}"), move |device| device.kind == kind)
    }

    /// Keeps those with this text in their name, vendor or platform name, in any letter case.
    pub fn text(self, text: &str) -> Self {
        let wanted = text.to_lowercase();
        self.each(format!("{text:?}"), move |device| {
            [&device.name, &device.vendor, &device.platform_name]
                .iter()
                .any(|name| name.to_lowercase().contains(&wanted))
        })
    }

    /// Keeps those of one platform.
    pub fn platform(self, platform: Platform) -> Self {
        self.each("the given platform".into(), move |device| device.platform.id() == platform.id())
    }

    /// Keeps those that compute with `half`.
    pub fn fp16(self) -> Self {
        self.each("fp16".into(), |device| device.has_fp16)
    }

    /// Keeps those that have `double`.
    pub fn fp64(self) -> Self {
        self.each("fp64".into(), |device| device.has_fp64)
    }

    /// Keeps those that a closure accepts.
    pub fn filter(self, keep: impl FnMut(&DeviceInfo) -> bool + 'a) -> Self {
        self.each("the given filter".into(), keep)
    }

    /// Keeps those on the same platform as the first that is left.
    pub fn same_platform(self) -> Self {
        self.together("one platform".into(), |devices| {
            let first = devices.first().map(|device| device.platform.id());
            devices.retain(|device| Some(device.platform.id()) == first);
        })
    }

    /// Keeps the one at this position among those that are left, counting from 0.
    pub fn index(self, index: usize) -> Self {
        self.together(format!("index {index}"), move |devices| {
            *devices = Vec::from_iter(devices.get(index).cloned());
        })
    }

    /// If several are left, lists them on standard error and asks for one on standard input.
    pub fn menu(self) -> Self {
        self.together("a choice from the menu".into(), |devices| {
            if devices.len() > 1 {
                let choice = menu::ask(devices, io::stdin().lock(), io::stderr());
                devices.retain(|device| Some(device.index()) == choice);
            }
        })
    }

    /// Applies what a person typed: `gpu`, `cpu`, `accelerator`, an index below 100, or else [text].
    ///
    /// An empty query keeps every device.
    ///
    /// [text]: Self::text
    pub fn query(self, query: &str) -> Self {
        let query = query.trim();
        let kinds = [DeviceKind::Gpu, DeviceKind::Cpu, DeviceKind::Accelerator];
        if let Some(kind) =
            kinds.into_iter().find(|kind| kind.to_string().eq_ignore_ascii_case(query))
        {
            self.kind(kind)
        } else if let Ok(index) = query.parse::<usize>()
            && index < 100
        {
            self.each(format!("index {index}"), move |device| device.index() == index)
        } else if query.is_empty() {
            self
        } else {
            self.text(query)
        }
    }

    /// The devices that pass every filter.
    ///
    /// # Errors
    ///
    /// [`Error::NoMatch`], which lists all devices, if none does.
    pub fn list(self) -> Result<Vec<DeviceInfo>> {
        self.narrow(discovery::all()?)
    }

    /// Opens the best device that passes: a discrete GPU, another GPU, an accelerator, then a CPU.
    /// One that cannot build OpenCL C 1.2 comes last, and opening it says so.
    pub fn select(self) -> Result<Device> {
        let mut devices = self.list()?;
        devices.sort_by_key(rank);
        Device::open(&devices[0])
    }

    fn narrow(self, all: Vec<DeviceInfo>) -> Result<Vec<DeviceInfo>> {
        let (mut left, mut wanted) = (all.clone(), Vec::new());
        for (description, filter) in self.filters {
            wanted.push(description);
            filter(&mut left);
            if left.is_empty() {
                let devices = all.iter().map(DeviceInfo::to_string).collect();
                return Err(Error::NoMatch { wanted: wanted.join(" and "), devices });
            }
        }
        Ok(left)
    }

    fn each(self, description: String, keep: impl FnMut(&DeviceInfo) -> bool + 'a) -> Self {
        self.together(description, |devices| devices.retain(keep))
    }

    fn together(
        mut self,
        description: String,
        filter: impl FnOnce(&mut Vec<DeviceInfo>) + 'a,
    ) -> Self {
        self.filters.push((description, Box::new(filter)));
        self
    }
}

fn rank(device: &DeviceInfo) -> (bool, DeviceKind, bool) {
    (device.obstacle.is_some(), device.kind, !device.is_discrete)
}

impl fmt::Debug for Selector<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.filters.iter().map(|(description, _)| description)).finish()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A CPU on one platform, and an integrated and a discrete GPU on another.
    fn machine() -> Vec<DeviceInfo> {
        let real = discovery::all().unwrap().remove(0);
        let devices = [
            ("Ryzen", DeviceKind::Cpu, 1),
            ("Iris", DeviceKind::Gpu, 2),
            ("Ärger 9000", DeviceKind::Gpu, 2),
        ];
        let describe = |(index, (name, kind, platform)): (usize, (&str, DeviceKind, usize))| {
            let mut device = real.clone();
            (device.index, device.name, device.kind) = (index, name.into(), kind);
            (device.vendor, device.platform_name) =
                (format!("Vendor{index}"), format!("Platform{platform}"));
            device.platform = Platform::new(std::ptr::without_provenance_mut(platform));
            (device.has_fp16, device.has_fp64, device.is_discrete) =
                (index == 1, index != 1, index == 2);
            device
        };
        devices.into_iter().enumerate().map(describe).collect()
    }

    #[test]
    fn filters_narrow_in_order() {
        let new = Selector::new;
        for (selector, expected) in [
            (new(), &[0, 1, 2][..]),
            (new().kind(DeviceKind::Gpu), &[1, 2]),
            (new().text("äRGER"), &[2]),
            (new().text("vendor0"), &[0]),
            (new().text("PLATFORM2"), &[1, 2]),
            (new().platform(machine()[0].platform), &[0]),
            (new().fp16(), &[1]),
            (new().fp64().index(1), &[2]),
            (new().filter(|device| device.index() > 0).same_platform(), &[1, 2]),
            (new().same_platform(), &[0]),
            (new().query(" Cpu "), &[0]),
            (new().query("2"), &[2]),
            (new().query("iris"), &[1]),
            (new().query("9000"), &[2]),
        ] {
            let description = format!("{selector:?}");
            let left: Vec<usize> =
                selector.narrow(machine()).unwrap().iter().map(DeviceInfo::index).collect();
            assert_eq!(left, expected, "{description}");
        }
    }

    #[test]
    fn no_match_is_an_error_that_lists_the_devices() {
        let error = Selector::new().fp16().query("ryzen").narrow(machine()).unwrap_err();
        assert_eq!(
            error.to_string(),
            "no OpenCL device matches fp16 and \"ryzen\". The devices are:\n  \
             0: Ryzen (CPU, Platform1, fp64)\n  \
             1: Iris (GPU, Platform2, fp16)\n  \
             2: Ärger 9000 (GPU, Platform2, fp64)"
        );
    }

    #[test]
    fn the_default_is_a_discrete_gpu_unless_that_is_unusable() {
        assert_eq!(machine().into_iter().min_by_key(rank).unwrap().index(), 2);
        let mut devices = machine();
        (devices[1].obstacle, devices[2].obstacle) = (Some("too old"), Some("no compiler"));
        assert_eq!(devices.into_iter().min_by_key(rank).unwrap().index(), 0);
    }

    #[test]
    fn the_menu_asks_until_it_gets_a_listed_index() {
        let mut shown = Vec::new();
        assert_eq!(menu::ask(&machine()[1..], &b"0\nx\n 2\r\n"[..], &mut shown), Some(2));
        assert_eq!(String::from_utf8(shown).unwrap().matches("Which device?").count(), 3);
        assert_eq!(menu::ask(&machine(), &b"9\n"[..], io::sink()), None);
    }
}
