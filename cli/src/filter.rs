//! The options that choose devices.

use skc_kernels::{DeviceKind, Selector};

#[derive(clap::Args, Default, PartialEq)]
pub(crate) struct Filter {
    /// Only this device: an index, or a part of the name of a device, a vendor or a platform
    #[arg(long, value_name = "TEXT")]
    device: Option<String>,
    /// Only devices of this type
    #[arg(long = "type", value_name = "TYPE")]
    kind: Option<Kind>,
    /// Only devices that compute with half
    #[arg(long)]
    fp16: bool,
    /// Only devices that have double
    #[arg(long)]
    fp64: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Kind {
    Gpu,
    Cpu,
    Accelerator,
}

impl Filter {
    pub(crate) fn selector(&self) -> Selector<'static> {
        let mut selector = Selector::new().query(self.device.as_deref().unwrap_or_default());
        if let Some(kind) = self.kind {
            selector = selector.kind(match kind {
                Kind::Gpu => DeviceKind::Gpu,
                Kind::Cpu => DeviceKind::Cpu,
                Kind::Accelerator => DeviceKind::Accelerator,
            });
        }
        if self.fp16 {
            selector = selector.fp16();
        }
        if self.fp64 {
            selector = selector.fp64();
        }
        selector
    }
}
