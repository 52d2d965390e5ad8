//! The drivers whose ways skc has to know. docs/drivers.md describes each.

use std::sync::{Mutex, MutexGuard};

use crate::lock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Driver {
    Nvidia,
    Oclgrind,
    Pocl,
    Rusticl,
    Other,
}

impl Driver {
    pub(crate) fn of(platform_name: &str) -> Self {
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

    /// Options that tell a header what this driver cannot take.
    pub(crate) fn options(self) -> &'static str {
        if self == Self::Rusticl { "-DSKC_SHORT_TABLES" } else { "" }
    }

    /// Whether queued work may lie idle until `clFlush`, as OpenCL allows. Oclgrind would do the
    /// work inside that call.
    #[inline]
    pub(crate) fn needs_flush(self) -> bool {
        match self {
            Self::Pocl | Self::Oclgrind => false,
            Self::Nvidia => cfg!(windows),
            Self::Rusticl | Self::Other => true,
        }
    }

    /// Whether a call that should block returns early if the queue has been flushed meanwhile.
    /// Waiting for an event is reliable there.
    pub(crate) fn returns_early(self) -> bool {
        self == Self::Rusticl
    }

    /// Whether it keeps a core busy while it waits for the device.
    pub(crate) fn spins(self) -> bool {
        self == Self::Nvidia
    }

    /// Keeps other threads out of a driver that is not thread-safe. Hold it for one call only.
    #[inline]
    pub(crate) fn alone(self) -> Option<MutexGuard<'static, ()>> {
        static TURN: Mutex<()> = Mutex::new(());
        (self == Self::Oclgrind).then(|| lock(&TURN))
    }
}
