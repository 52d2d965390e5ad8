//! Compiles CUDA and HIP with no GPU. A test fails if its compiler is missing.

use std::sync::LazyLock;

use crate::nvrtc::Nvrtc;

static NVRTC_12: LazyLock<Nvrtc> = LazyLock::new(|| Nvrtc::load(12));
static NVRTC_13: LazyLock<Nvrtc> = LazyLock::new(|| Nvrtc::load(13));

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Compiler {
    Nvrtc12,
    Nvrtc13,
    /// clang, with HIP's headers.
    Hip,
    /// It is not installed with the others.
    Nvcc,
}

impl Compiler {
    pub const NVRTC: [Self; 2] = [Self::Nvrtc12, Self::Nvrtc13];
    /// Those that `scripts/test` installs.
    pub const INSTALLED: [Self; 3] = [Self::Nvrtc12, Self::Nvrtc13, Self::Hip];

    /// Compiles `source` with `files` to include and no include path. A warning is an error, and
    /// the error is the compiler's log.
    pub fn compile(self, files: &[(&str, &str)], source: &str) -> Result<(), String> {
        self.compile_with(&[], files, source)
    }

    /// The same where the source includes CUDA's own headers, which NVRTC must be told of.
    pub fn compile_with_toolkit(self, files: &[(&str, &str)], source: &str) -> Result<(), String> {
        let path = self.nvrtc().map(|nvrtc| format!("-I{}", nvrtc.include.display()));
        self.compile_with(path.as_deref().as_slice(), files, source)
    }

    fn nvrtc(self) -> Option<&'static Nvrtc> {
        match self {
            Self::Nvrtc12 => Some(&NVRTC_12),
            Self::Nvrtc13 => Some(&NVRTC_13),
            Self::Hip | Self::Nvcc => None,
        }
    }

    fn compile_with(
        self,
        options: &[&str],
        files: &[(&str, &str)],
        source: &str,
    ) -> Result<(), String> {
        if let Some(nvrtc) = self.nvrtc() {
            let options = [&["--Ofast-compile=max"], options].concat();
            return match nvrtc.compile(&options, files, source) {
                (true, log) if log.is_empty() => Ok(()),
                (_, log) => Err(format!("{self:?}\n{log}")),
            };
        }
        let (program, arguments) = match self {
            Self::Nvcc => {
                ("nvcc", "-x cu -c -Werror all-warnings -Xcompiler -Wall,-Wextra,-Werror")
            }
            // AMD's device libraries are not needed until a program is linked.
            _ => (
                "clang",
                "-x hip --offload-arch=gfx906 -nogpulib -nogpuinc --cuda-device-only -S -emit-llvm \
                 -O0 -Wall -Wextra -Werror",
            ),
        };
        crate::clang::run(program, &Vec::from_iter(arguments.split(' ')), files, source)
    }
}

/// Asserts that each installed compiler builds `source` without a warning.
#[track_caller]
pub fn assert_builds(files: &[(&str, &str)], source: &str) {
    for compiler in Compiler::INSTALLED {
        if let Err(log) = compiler.compile(files, source) {
            panic!("{log}");
        }
    }
}
