//! The languages that kernels are written in.

/// The language of a program or of a prototype.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Language {
    OpenCl,
    /// HIP reads the same text.
    Cuda,
}

impl Language {
    /// What a kernel's prototype has before its name.
    pub(crate) fn prototype_opening(self) -> &'static str {
        match self {
            Self::OpenCl => "kernel void",
            Self::Cuda => "extern \"C\" __global__ void",
        }
    }
}
