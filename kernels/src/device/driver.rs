//! The drivers whose ways skc has to know. docs/drivers.md describes each.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Driver {
    Nvidia,
    Oclgrind,
    Pocl,
    Rusticl,
    Other,
}

impl Driver {
    pub(super) fn of(platform_name: &str) -> Self {
        match platform_name {
            "NVIDIA CUDA" => Self::Nvidia,
            "Oclgrind" => Self::Oclgrind,
            "Portable Computing Language" => Self::Pocl,
            "rusticl" => Self::Rusticl,
            _ => Self::Other,
        }
    }

    /// Whether it keeps the programs that it builds, so that skc need not.
    pub(crate) fn has_cache(self) -> bool {
        matches!(self, Self::Nvidia | Self::Pocl)
    }

    /// What its log calls the text that it was given, if it ignores `#line`.
    pub(crate) fn name_of_input(self) -> Option<&'static str> {
        (self == Self::Oclgrind).then_some("input.cl")
    }
}
