//! [`Sources`], which gathers what a program is made of.

use std::fmt;
use std::path::{Path, PathBuf};

use skc_core::__private::Exportable;

use crate::header::constant;
use crate::{Error, Folder, Header, script};

/// The texts, values and options that make one OpenCL or CUDA program. It needs no device.
///
/// `Program::builder` in skc-kernels has the same methods, and takes a whole `Sources` too. Use this
/// type to [check kernels](Self::check_with_clang) from `build.rs`. `Program::build` in skc-cuda
/// takes one as it is.
///
/// Sources are compiled in order, as one text. An `#include "..."` is looked for beside the file
/// that has it; among the names given to [`header`](Self::header) and [`include`](Self::include),
/// which win over files; in the folders of `-I`; and beside the sources. For CUDA, the toolkit's
/// headers and any file on disk that is named in angle brackets are left to the compiler, which
/// looks in the same folders.
#[derive(Clone, Default)]
#[must_use]
pub struct Sources {
    pub(crate) headers: Vec<Header>,
    pub(super) includes: Vec<(String, String)>,
    pub(super) roots: Vec<Root>,
    /// Each name with its value as C, or with the reason why it has none.
    pub(super) defines: Vec<(String, Result<String, &'static str>)>,
    pub(super) options: String,
}

/// A text that is compiled, and not only included.
#[derive(Clone)]
pub(super) enum Root {
    Text { name: String, text: String },
    File(PathBuf),
    Embedded(Folder, String),
}

impl Sources {
    /// Starts with nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Lets sources `#include` a header by its name.
    pub fn header(mut self, header: &Header) -> Self {
        self.headers.push(header.clone());
        self
    }

    /// Lets sources `#include` any text by a name, such as a header from `include_header!`.
    pub fn include(mut self, name: impl AsRef<str>, text: impl AsRef<str>) -> Self {
        self.includes.push((name.as_ref().into(), text.as_ref().into()));
        self
    }

    /// Adds a source, which logs will call `name`.
    pub fn source(mut self, name: impl AsRef<str>, text: impl AsRef<str>) -> Self {
        self.roots.push(Root::Text { name: name.as_ref().into(), text: text.as_ref().into() });
        self
    }

    /// Adds a source on disk. It and the files that it includes are read at each build.
    pub fn file(mut self, path: impl AsRef<Path>) -> Self {
        self.roots.push(Root::File(path.as_ref().into()));
        self
    }

    /// Adds a source by its path inside an embedded folder. It can include the folder's other files.
    pub fn embedded(mut self, folder: &Folder, path: &str) -> Self {
        self.roots.push(Root::Embedded(folder.clone(), path.into()));
        self
    }

    /// Defines a macro with the type and the exact bits of a value that is known only at run time.
    ///
    /// The value is a number, a vector, a `bool`, an enum without data, or a newtype of one of
    /// those. As with a module's constants, a `usize` becomes a plain integer, and integers work in
    /// `#if`. A source that redefines the macro does not build.
    pub fn define(mut self, name: impl AsRef<str>, value: impl Exportable) -> Self {
        self.defines.push((name.as_ref().into(), constant::macro_body(&value)));
        self
    }

    /// Adds compiler options, such as `-cl-std=CL3.0`, `-D FAST` or `-I "my kernels"`.
    pub fn options(mut self, options: impl AsRef<str>) -> Self {
        self.options.extend([options.as_ref(), " "]);
        self
    }

    /// Adds all that `other` has.
    pub fn and(mut self, other: Self) -> Self {
        self.headers.extend(other.headers);
        self.includes.extend(other.includes);
        self.roots.extend(other.roots);
        self.defines.extend(other.defines);
        self.options(other.options)
    }

    /// Compiles the program with clang, so that a mistake in a kernel fails `cargo build`.
    ///
    /// Call it from `build.rs`, which then reruns when a file that the program reads changes.
    /// clang's warnings become cargo's. It needs no device and no OpenCL library. It runs the
    /// `clang` on the path, or the one that `CLANG_PATH` names, as for a device with every optional
    /// feature.
    ///
    /// ```no_run
    /// # let header = skc_codegen::Header::new("sim.h");
    /// skc_codegen::Sources::new().header(&header).file("src/sim.cl").check_with_clang()?;
    /// # Ok::<(), skc_codegen::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`Error::Kernel`] has the file and the line of each mistake, a signature that differs from
    /// Rust's included. [`Error::NoClang`] says what to install.
    pub fn check_with_clang(&self) -> Result<(), Error> {
        script::check_with_clang(self)
    }
}

impl fmt::Debug for Sources {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = self.roots.iter().map(|root| match root {
            Root::Text { name, .. } | Root::Embedded(_, name) => Path::new(name),
            Root::File(path) => path,
        });
        f.debug_tuple("Sources").field(&Vec::from_iter(names)).finish()
    }
}
