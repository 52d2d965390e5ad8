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

    /// Whether its own cache is the better one. To give a binary, PoCL compiles every kernel.
    /// NVIDIA's cache and Mesa's still run the preprocessor, which skc's saves.
    pub(crate) fn caches_best(self) -> bool {
        self == Self::Pocl
    }

    /// What its log calls the text that it was given, if it ignores `#line`.
    pub(crate) fn name_of_input(self) -> Option<&'static str> {
        (self == Self::Oclgrind).then_some("input.cl")
    }
}
