//! Gathers a program's texts.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use skc_codegen::{Header, check_include_name, put};
use skc_types::description::Exported;

use super::compile::{self, File};
use super::launch::check_arguments_fit;
use super::{Program, prototypes};
use crate::{Device, Error, Result};

/// The headers, sources and options of a [`Program`]. Nothing is read from disk.
#[derive(Clone)]
#[must_use]
pub struct ProgramBuilder<'a> {
    device: Device,
    headers: Vec<&'a Header>,
    includes: Vec<(&'a str, &'a str)>,
    sources: Vec<(&'a str, &'a str)>,
    options: String,
}

impl<'a> ProgramBuilder<'a> {
    pub(super) fn new(device: &Device) -> Self {
        let (headers, includes, sources, options) = Default::default();
        Self { device: device.clone(), headers, includes, sources, options }
    }

    pub(crate) fn device(&self) -> &Device {
        &self.device
    }

    /// Lets sources `#include` a header by its name.
    pub fn header(mut self, header: &'a Header) -> Self {
        self.headers.push(header);
        self
    }

    /// Lets sources `#include` any text by a name, such as a header from `include_header!`.
    pub fn include(mut self, name: &'a str, text: &'a str) -> Self {
        self.includes.push((name, text));
        self
    }

    /// Adds a source, which the log will call `name`. Sources are compiled in order, as one unit.
    pub fn source(mut self, name: &'a str, text: &'a str) -> Self {
        self.sources.push((name, text));
        self
    }

    /// Adds compiler options, such as `-D TILE=16` or `-cl-std=CL3.0`.
    pub fn options(mut self, options: &str) -> Self {
        self.options.extend([options, " "]);
        self
    }

    /// Compiles and links.
    ///
    /// # Errors
    ///
    /// [`Error::Build`](crate::Error::Build) holds the compiler's log. A kernel that differs from
    /// its declaration in Rust is such an error, as is a compiler whose layout is not Rust's.
    pub fn build(self) -> Result<Program> {
        let mut includes = BTreeMap::new();
        let rendered =
            self.headers.iter().map(|header| Ok((header.name(), Cow::Owned(header.render()?))));
        let given = self.includes.iter().map(|&(name, text)| Ok((name, Cow::Borrowed(text))));
        for (name, text) in rendered.chain(given).collect::<Result<Vec<_>>>()? {
            check_include_name(name)?;
            if name.starts_with("skc_source_") {
                return Err(self.device.refused(
                    "build a program",
                    format_args!("skc keeps the name {name:?} for itself; rename the file"),
                ));
            }
            if includes.insert(name, text.clone()).is_some_and(|earlier| earlier != text) {
                let reason =
                    format_args!("two different files are both named {name:?}; rename one");
                return Err(self.device.refused("build a program", reason));
            }
        }

        // Each text reaches the compiler as a file of its own, so lines need no `#line`, which
        // some drivers ignore. A source's own name could be any path, so it travels under another.
        let sources = self.sources.iter().enumerate();
        let mut files: Vec<File> = sources
            .map(|(index, (name, text))| File::new(format!("skc_source_{index}.cl"), name, text))
            .collect();
        files.extend(includes.iter().map(|(&name, text)| File::new(name.into(), name, text)));

        let (mut unit, mut declared, mut contents) =
            (String::new(), BTreeMap::new(), DefaultHasher::new());
        for (index, File { name, text, .. }) in files.iter().enumerate() {
            let mut kernels = prototypes::declared(text).peekable();
            // A header with prototypes is always included, so that they are always checked.
            if index < self.sources.len() || kernels.peek().is_some() {
                put!(&mut unit, "#include \"{name}\"\n");
            }
            declared.extend(kernels);
            (name, text).hash(&mut contents);
        }
        // Some drivers cache by the main text alone, and would miss a change in what it includes.
        put!(&mut unit, "typedef int skc_verify_contents_{:x};\n", contents.finish());

        match compile::build(&self.device, &unit, &files, &self.options) {
            Ok(compiled) => Ok(Program { declared, compiled, device: self.device }),
            Err(Error::Build { device, log }) => {
                Err(Error::Build { device, log: self.explain(log, &files) })
            }
            Err(other) => Err(other),
        }
    }

    /// Adds what the Rust side knows to the log of a failed build.
    fn explain(&self, mut log: String, files: &[File]) -> String {
        for prototype in
            files.iter().flat_map(|file| prototypes::drifted(&file.text, &log)).collect::<Vec<_>>()
        {
            put!(&mut log, "Rust declares it as:\n{prototype}\n");
        }
        for File { name, text, .. } in &files[self.sources.len()..] {
            let quoted = format!("\"{name}\"");
            if log.contains("unknown type name")
                && text.contains("Generated by skc")
                && !files.iter().any(|file| file.text.contains(&quoted))
            {
                put!(&mut log, "no source has `#include \"{name}\"`\n");
            }
        }
        // NVIDIA's linker refuses a kernel with too many bytes of arguments, and gives no reason.
        for export in self.headers.iter().flat_map(|header| header.exports()) {
            if let Exported::Kernel(kernel) = export.what
                && let Err(error) = check_arguments_fit(&self.device, kernel)
            {
                put!(&mut log, "{error}\n");
            }
        }
        log
    }
}

impl fmt::Debug for ProgramBuilder<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ProgramBuilder").field("device", &self.device).finish_non_exhaustive()
    }
}
