//! [`Header`], and the text that it renders.

mod bit_fields;
pub(crate) mod by_value;
mod c_enum;
mod checks;
mod comment;
pub(crate) mod constant;
mod excerpts;
mod guards;
mod initialiser;
pub(crate) mod literal;
mod prototype;
pub(crate) mod record;
mod refusals;
mod render;
mod spelling;
pub(crate) mod stamps;
mod types;

use std::fmt;
use std::path::Path;

use skc_core::__private::{Export, module_parts};
use skc_core::{Module, Shared};

pub(crate) use excerpts::{member_names, quote_prototype};

use crate::model::{Definition, Model};
use crate::{Error, files, kept, script};

/// A header for kernels: some roots, and every type that they use.
///
/// The text is deterministic and self-contained, and asserts each size, alignment and offset. It
/// builds as OpenCL C 1.2 and later, as CUDA and HIP, and on the host as C11 and C++17.
///
/// ```
/// #[skc_types::module]
/// mod sim {
///     pub const STEPS: u32 = 100;
/// }
///
/// let header = skc_codegen::Header::new("sim.h").with_module(sim::MODULE);
/// assert!(header.render()?.contains("#define STEPS 100u"));
/// # Ok::<(), skc_codegen::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Header {
    name: String,
    docs: Vec<&'static str>,
    pub(crate) exports: Vec<Export>,
    before: String,
    after: String,
}

impl Header {
    /// Starts an empty header. Kernels `#include` it by `name`.
    pub fn new(name: impl Into<String>) -> Self {
        let (before, after) = Default::default();
        Self { name: name.into(), docs: Vec::new(), exports: Vec::new(), before, after }
    }

    /// Adds a type, and all that it holds.
    pub fn with<T: Shared>(mut self) -> Self {
        self.exports.push(Export::ty::<T>(""));
        self
    }

    /// Adds all that a `#[skc_types::module]` exports: its `MODULE`, or that of one instance.
    pub fn with_module(mut self, module: Module) -> Self {
        let (docs, exports) = module_parts(module);
        if !self.docs.contains(&docs) {
            self.docs.push(docs);
        }
        self.exports.extend_from_slice(exports);
        self
    }

    /// Adds C text at the top, ahead of the `skc_*` types: a licence, or a macro that they obey.
    pub fn before(mut self, c: &str) -> Self {
        add_paragraph(&mut self.before, c);
        self
    }

    /// Adds C text after the definitions, such as helper functions that use them.
    ///
    /// Like the rest of the header, it must build on its own for `verify` to work.
    pub fn after(mut self, c: &str) -> Self {
        add_paragraph(&mut self.after, c);
        self
    }

    /// The name that kernels `#include`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The header's text.
    ///
    /// # Errors
    ///
    /// If C names clash, or a constant or a kernel has no form that is right on every device.
    pub fn render(&self) -> Result<String, Error> {
        Ok(self.render_with_record(&self.model()?))
    }

    /// A header of checks alone, for C that you keep by hand. Include it after your definitions.
    ///
    /// It then compiles only if each struct has Rust's size, alignment and fields and no others, each
    /// field has Rust's offset and type, and each scalar constant and enumerator has Rust's value.
    /// Its last lines say what it cannot check. It needs no device, and works in host C too.
    pub fn render_checks(&self) -> Result<String, Error> {
        Ok(kept::render(&kept::questions(&self.model()?, &self.exports)))
    }

    /// Writes the header to a file, atomically, and only if the file differs.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        files::update(path.as_ref(), &self.render()?)
    }

    /// Checks that a file is this header, whatever its line endings. Use it in a test.
    ///
    /// # Errors
    ///
    /// [`Error::Stale`], which shows the difference, if it is not.
    pub fn check(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        files::check(path.as_ref(), &self.render()?)
    }

    /// From `build.rs`, writes the header under `$OUT_DIR/include/`, for
    /// `skc_types::include_header!`.
    ///
    /// If the package has a `links` key, the build scripts of its dependents find that folder in
    /// `DEP_<LINKS>_INCLUDE`.
    pub fn write_to_out_dir(&self) -> Result<(), Error> {
        script::write_header(self)
    }

    /// Makes every refusal, so that writing the model as text cannot fail.
    pub(crate) fn model(&self) -> Result<Model, Error> {
        check_include_name(&self.name)?;
        let model = Model::new(&self.exports)?;
        for definition in &model.definitions {
            match definition {
                Definition::Constant(item, value) => constant::check(item, *value)?,
                Definition::Type(named) => {
                    if let Some(newtype) = named.c_enum() {
                        c_enum::check_type(named, newtype)?;
                    }
                }
                Definition::Kernel(kernel) => by_value::check(kernel)?,
                _ => {}
            }
        }
        Ok(model)
    }
}

impl fmt::Debug for Header {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Header").field("name", &self.name).finish_non_exhaustive()
    }
}

/// The blank line also keeps a last `\` from joining the next line.
fn add_paragraph(text: &mut String, paragraph: &str) {
    text.extend(files::normalise(paragraph).lines().flat_map(|line| [line, "\n"]));
    text.push('\n');
}

/// `write_to_out_dir` makes files of these names, so none may lead out of a folder.
pub(crate) fn check_include_name(name: &str) -> Result<(), Error> {
    let is_odd = |letter: char| letter.is_control() || "\"\\:".contains(letter);
    if name.contains(is_odd) || name.split('/').any(|part| matches!(part, "" | "..")) {
        return Err(Error::InvalidName(name.into()));
    }
    Ok(())
}
