//! opencl3's images and samplers, as kernel arguments.

use opencl3::memory::{self, ClMem};
use skc_types::__private::{Handle, ImageKind, Object};
use skc_types::{DeviceImage, DeviceSampler};

use crate::{Device, Result};

/// An image from opencl3, for the parameters in [`skc_types::image`].
#[derive(Debug)]
pub struct Image {
    raw: memory::Image,
    kind: ImageKind,
    device: Device,
}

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
            _ => return Err(device.refused(OPERATION, "this memory object is not an image")),
        };
        Ok(Self { raw, kind, device: device.clone() })
    }

    /// The image underneath.
    pub fn raw(&self) -> &memory::Image {
        &self.raw
    }

    /// Gives the image back.
    pub fn into_raw(self) -> memory::Image {
        self.raw
    }
}

// SAFETY: `from_raw` accepts only images.
unsafe impl DeviceImage for Image {}

// SAFETY: it keeps the object alive.
unsafe impl Object for Image {
    fn handle(&self) -> Handle {
        Handle { image: Some(self.kind), ..self.device.handle(self.raw.get()) }
    }
}

/// A sampler from opencl3, for a [`skc_types::image::Sampler`] parameter.
#[derive(Debug)]
pub struct Sampler {
    raw: memory::Sampler,
    device: Device,
}

impl Sampler {
    /// Takes over a sampler that was made in the device's context.
    pub fn from_raw(device: &Device, raw: memory::Sampler) -> Result<Self> {
        device.check_context("use a sampler", raw.context())?;
        Ok(Self { raw, device: device.clone() })
    }

    /// The sampler underneath.
    pub fn raw(&self) -> &memory::Sampler {
        &self.raw
    }
}

// SAFETY: it holds a sampler.
unsafe impl DeviceSampler for Sampler {}

// SAFETY: it keeps the object alive.
unsafe impl Object for Sampler {
    fn handle(&self) -> Handle {
        self.device.handle(self.raw.get())
    }
}
