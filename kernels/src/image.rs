//! opencl3's images and samplers, as kernel arguments.

use std::{fmt, ptr};

use opencl3::memory::{self, ClMem};
use skc_types::__private::{Handle, ImageKind, Object};
use skc_types::{DeviceImage, DeviceSampler};

use crate::device::Home;
use crate::queue::Usage;
use crate::{Device, ErrorKind, Result};

/// An image from opencl3, for the parameters in [`skc_types::image`].
pub struct Image {
    raw: memory::Image,
    pub(crate) kind: ImageKind,
    pub(crate) usage: Usage,
    pub(crate) device: Device,
}

// SAFETY: OpenCL's calls on images are thread-safe (API specification, appendix A).
unsafe impl Sync for Image {}

impl Image {
    /// Takes over an image that was made in the device's context.
    pub fn from_raw(device: &Device, raw: memory::Image) -> Result<Self> {
        const OPERATION: &str = "use an image";
        device.check_context(OPERATION, raw.context())?;
        let kind = match raw.mem_type().map_err(device.failed(OPERATION))? {
            memory::CL_MEM_OBJECT_IMAGE1D => ImageKind::Image1d,
            memory::CL_MEM_OBJECT_IMAGE1D_ARRAY => ImageKind::Image1dArray,
            memory::CL_MEM_OBJECT_IMAGE1D_BUFFER => ImageKind::Image1dBuffer,
            memory::CL_MEM_OBJECT_IMAGE2D => ImageKind::Image2d,
            memory::CL_MEM_OBJECT_IMAGE2D_ARRAY => ImageKind::Image2dArray,
            memory::CL_MEM_OBJECT_IMAGE3D => ImageKind::Image3d,
            _ => {
                return Err(device.refused(
                    ErrorKind::WrongType,
                    OPERATION,
                    "this memory object is not an image",
                ));
            }
        };
        Ok(Self { raw, kind, usage: Usage::default(), device: device.clone() })
    }

    /// The image underneath.
    pub fn raw(&self) -> &memory::Image {
        &self.raw
    }

    /// Gives the image back. The device's queue has every command that it still awaits.
    pub fn into_raw(self) -> memory::Image {
        _ = self.usage.announce(self.device.queue());
        self.raw
    }
}

// SAFETY: `from_raw` accepts only images.
unsafe impl DeviceImage for Image {}

// SAFETY: the handle names `self`.
unsafe impl Object for Image {
    fn handle(&self) -> Handle {
        Handle { owner: ptr::from_ref(self).cast(), start: 0, size: 0 }
    }
}

impl fmt::Debug for Image {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Image").field("kind", &self.kind).field("device", &self.device).finish()
    }
}

/// A sampler from opencl3, for a [`skc_types::image::Sampler`] parameter.
#[derive(Debug)]
pub struct Sampler {
    raw: memory::Sampler,
    pub(crate) home: Home,
}

// SAFETY: as for `Image`.
unsafe impl Sync for Sampler {}

impl Sampler {
    /// Takes over a sampler that was made in the device's context.
    pub fn from_raw(device: &Device, raw: memory::Sampler) -> Result<Self> {
        device.check_context("use a sampler", raw.context())?;
        Ok(Self { raw, home: device.home() })
    }

    /// The sampler underneath.
    pub fn raw(&self) -> &memory::Sampler {
        &self.raw
    }
}

// SAFETY: it holds a sampler.
unsafe impl DeviceSampler for Sampler {}

// SAFETY: the handle names `self`.
unsafe impl Object for Sampler {
    fn handle(&self) -> Handle {
        Handle { owner: ptr::from_ref(self).cast(), start: 0, size: 0 }
    }
}
