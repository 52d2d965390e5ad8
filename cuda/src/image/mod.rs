//! Reads the names in PTX or in a cubin, and checks them against a header. No driver is needed.

mod cubin;
mod ptx;

use std::collections::HashSet;

use skc_codegen::__private::{ModuleStamp, Unit, exports, module_stamps};
use skc_codegen::{Header, Sources};

use crate::{Error, Result};

const FATBIN: [u8; 4] = 0xba55_ed50_u32.to_le_bytes();
const FORMATS: &str = "give nvcc `-ptx` or `-cubin`";

/// The names that compiled code defines.
#[derive(Default)]
pub(crate) struct Symbols {
    kernels: HashSet<String>,
    /// The names of the [`ModuleStamp`]s.
    stamps: HashSet<String>,
}

/// Checks PTX or a cubin as [`Program::load`](crate::Program::load) does, with no GPU, no driver and
/// no NVRTC. Call it from `build.rs` after nvcc, or from a test of a file that you commit.
///
/// # Errors
///
/// [`Error::Image`], if the code was not built against the header's modules as they are now, or if
/// a kernel's definition differs from its declaration.
pub fn check_image(image: impl AsRef<[u8]>, header: &Header) -> Result<()> {
    inspect(image.as_ref(), header).map(drop)
}

/// The header as a unit and the image's names, if the two agree.
pub(crate) fn inspect(image: &[u8], header: &Header) -> Result<(Unit, Symbols)> {
    let unit = Unit::for_cuda(&Sources::new().header(header))?;
    let symbols = Symbols::read(image)?;
    symbols.check_stamps(header)?;
    let overloads = symbols.overloads(&unit);
    if !overloads.is_empty() {
        return Err(Error::Image(overloads));
    }
    Ok((unit, symbols))
}

impl Symbols {
    pub(crate) fn read(image: &[u8]) -> Result<Self> {
        let (symbols, flaw) = if image.starts_with(cubin::MAGIC) {
            (cubin::symbols(image), "it is not a whole cubin")
        } else if image.starts_with(&FATBIN) {
            (None, "it is a fatbin, whose contents skc cannot check")
        } else {
            (ptx::symbols(image), "it is neither PTX nor a cubin")
        };
        symbols.ok_or_else(|| Error::Image(format!("{flaw}; {FORMATS}")))
    }

    pub(crate) fn has_kernel(&self, name: &str) -> bool {
        self.kernels.contains(name)
    }

    /// A complaint about each of a unit's kernels that is here only as a function of C++.
    pub(crate) fn overloads(&self, unit: &Unit) -> String {
        let is_overloaded = |name: &&str| {
            !self.has_kernel(name) && self.kernels.iter().any(|it| unmangled(it) == Some(name))
        };
        let overloaded = unit.kernels().map(|signature| &*signature.name).filter(is_overloaded);
        overloaded.map(|name| unit.overloaded_definition(name)).collect()
    }

    fn check_stamps(&self, header: &Header) -> Result<()> {
        let (wanted, header_name) = (module_stamps(exports(header)), header.name());
        let reason = match wanted.iter().find(|stamp| !self.stamps.contains(&stamp.name)) {
            None if wanted.is_empty() => format!(
                "{header_name} declares no kernel for CUDA; give it a module that has an \
                 `extern \"CUDA\"` block"
            ),
            None => return Ok(()),
            Some(_) if self.stamps.is_empty() => format!(
                "it was not built against a header that skc generated; add `#include \
                 \"{header_name}\"` to its source, and compile that again"
            ),
            Some(ModuleStamp { module, .. }) => format!(
                "it was built against other types, constants or kernels than `{module}` has now; \
                 write {header_name} again, and compile against that"
            ),
        };
        Err(Error::Image(reason))
    }

    fn add_variable(&mut self, name: &str) {
        let stamp = name.rfind(ModuleStamp::PREFIX).map(|start| name[start..].into());
        self.stamps.extend(stamp);
    }
}

/// A function's own name, from its symbol in the Itanium C++ ABI, which CUDA uses on every system.
///
/// Each name there follows its length, and a list of several, as for a namespace, follows an `N`.
fn unmangled(symbol: &str) -> Option<&str> {
    let mut rest = symbol.strip_prefix("_Z")?;
    let is_nested = rest.starts_with('N');
    rest = rest.trim_start_matches(['N', 'L']);
    loop {
        let (len, after) = rest.split_at(rest.find(|letter: char| !letter.is_ascii_digit())?);
        let (name, after) = after.split_at_checked(len.parse().ok()?)?;
        if !is_nested || !after.starts_with(|letter: char| letter.is_ascii_digit()) {
            return Some(name);
        }
        rest = after;
    }
}

#[test]
fn a_function_is_named_apart_from_its_namespace_and_its_parameters() {
    for symbol in ["_Z5relax4Atomi", "_ZN3sim2v25relaxEP4Atom", "_Z5relaxIfEvPT_", "_ZL5relaxv"] {
        assert_eq!(unmangled(symbol), Some("relax"), "{symbol}");
    }
    for symbol in ["relax", "_Z", "_Z99relax", "_ZNx"] {
        assert_eq!(unmangled(symbol), None, "{symbol}");
    }
}
