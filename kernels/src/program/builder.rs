//! [`ProgramBuilder`], which is a device and some [`Sources`].

use std::path::Path;

use skc_codegen::__private::{Unit, headers};
use skc_codegen::{Folder, Header, Sources};
use skc_types::__private::{Exportable, Exported};

use super::arguments::check_arguments_fit;
use super::built::Program;
use super::compile;
use crate::{Device, Error, Result};

/// The headers, sources and options of a [`Program`].
///
/// Sources are compiled in order, as one text. [`Sources`] says where an `#include` is looked for.
#[derive(Clone, Debug)]
#[must_use]
pub struct ProgramBuilder {
    device: Device,
    sources: Sources,
}

impl Program {
    /// Starts a program for one device.
    pub fn builder(device: &Device) -> ProgramBuilder {
        ProgramBuilder { device: device.clone(), sources: Sources::new() }
    }
}

impl ProgramBuilder {
    pub(crate) fn device(&self) -> &Device {
        &self.device
    }

    /// Lets sources `#include` a header by its name.
    pub fn header(self, header: &Header) -> Self {
        Self { sources: self.sources.header(header), ..self }
    }

    /// Lets sources `#include` any text by a name, such as a header from `include_header!`.
    pub fn include(self, name: impl AsRef<str>, text: impl AsRef<str>) -> Self {
        Self { sources: self.sources.include(name, text), ..self }
    }

    /// Adds a source, which the log will call `name`.
    pub fn source(self, name: impl AsRef<str>, text: impl AsRef<str>) -> Self {
        Self { sources: self.sources.source(name, text), ..self }
    }

    /// Adds a source on disk. [`build`](Self::build) reads it, and the files that it includes.
    pub fn file(self, path: impl AsRef<Path>) -> Self {
        Self { sources: self.sources.file(path), ..self }
    }

    /// Adds a source by its path inside an embedded folder. It can include the folder's other files.
    pub fn embedded(self, folder: &Folder, path: &str) -> Self {
        Self { sources: self.sources.embedded(folder, path), ..self }
    }

    /// Defines a macro with the type and the exact bits of a value. See [`Sources::define`].
    pub fn define(self, name: impl AsRef<str>, value: impl Exportable) -> Self {
        Self { sources: self.sources.define(name, value), ..self }
    }

    /// Adds compiler options, such as `-cl-std=CL3.0`, `-D FAST` or `-I "my kernels"`.
    pub fn options(self, options: impl AsRef<str>) -> Self {
        Self { sources: self.sources.options(options), ..self }
    }

    /// Adds all of some sources, such as those that `build.rs` checks too.
    pub fn sources(self, sources: Sources) -> Self {
        Self { sources: self.sources.and(sources), ..self }
    }

    /// Builds the program, or loads it from a cache if the same one was built before.
    ///
    /// # Errors
    ///
    /// [`Error::Build`] holds the compiler's log. A kernel that differs from its declaration in
    /// Rust is such an error, as are a redefined constant and a compiler whose layout is not Rust's.
    /// [`Error::Header`] means that the sources could not be gathered.
    pub fn build(self) -> Result<Program> {
        let unit = Unit::new(&self.sources)?;
        match compile::build(&self.device, &unit) {
            Ok((object, log)) => Ok(Program::new(object, log, &unit)),
            Err(Error::Build { device, log }) => {
                Err(Error::Build { device, log: self.explain(log) })
            }
            Err(other) => Err(other),
        }
    }

    /// NVIDIA refuses a kernel with too many bytes of arguments, in words that name no remedy.
    fn explain(&self, mut log: String) -> String {
        for export in headers(&self.sources).iter().flat_map(skc_codegen::__private::exports) {
            if let Exported::Kernel(kernel) = export.what
                && kernel.apis.has_opencl()
                && let Err(error) = check_arguments_fit(&self.device, kernel)
            {
                log += &format!("{error}\n");
            }
        }
        log
    }
}
