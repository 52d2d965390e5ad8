//! From a unit to compiled code, through NVRTC and the checks. None of this needs a GPU.

use std::fmt;

use skc_codegen::__private::Unit;
use skc_codegen::Sources;

use crate::image::Symbols;
use crate::{Error, Result, nvrtc};

/// What NVRTC made of a program.
#[derive(Clone)]
pub struct Compiled {
    pub(crate) image: Vec<u8>,
    pub(crate) log: String,
}

impl Compiled {
    /// The cubin or the PTX, as [`Program::load`](crate::Program::load) takes it.
    pub fn image(&self) -> &[u8] {
        &self.image
    }

    /// The compiler's warnings.
    pub fn log(&self) -> &str {
        &self.log
    }
}

impl fmt::Debug for Compiled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Compiled").field("log", &self.log).finish_non_exhaustive()
    }
}

/// Compiles and checks a program as [`Program::build`](crate::Program::build) does, with no GPU and
/// no driver. Use it to test kernels on any machine, or to compile them ahead of time.
///
/// An architecture such as `"sm_90"` gives a cubin, and one such as `"compute_80"` gives PTX. An
/// `-arch` among the sources' options takes its place.
///
/// # Errors
///
/// [`Error::Build`] holds the compiler's log. A kernel that differs from its declaration in Rust is
/// such an error, as is a redefined constant. [`Error::NoNvrtc`] says what to install.
pub fn compile(sources: &Sources, architecture: &str) -> Result<Compiled> {
    compile_unit(&Unit::for_cuda(sources)?, architecture).map(|(compiled, _)| compiled)
}

pub(crate) fn compile_unit(unit: &Unit, architecture: &str) -> Result<(Compiled, Symbols)> {
    let mut arguments = unit.nvrtc_arguments();
    let names_one = |it: &String| it.starts_with("-arch") || it.starts_with("--gpu-architecture");
    if !arguments.iter().any(names_one) {
        arguments.insert(0, format!("-arch={architecture}"));
    }
    let outcome = unit.build_with(
        |text| nvrtc::compile(text, &arguments),
        |error| if let Error::Build(log) = error { Some(log) } else { None },
    );
    let Compiled { image, log } = outcome.map_err(|error| match error {
        Error::Build(log) => Error::Build(unit.explain(&log, None) + &options_note(&arguments)),
        other => other,
    })?;

    if image.is_empty() {
        let reason =
            "NVRTC made neither a cubin nor PTX; remove any option that asks for other output";
        return Err(Error::Build(format!("{reason}\n{}", options_note(&arguments))));
    }
    let symbols = Symbols::read(&image)?;
    let drift = symbols.overloads(unit) + &unit.swapped_definitions();
    if !drift.is_empty() {
        return Err(Error::Build(drift));
    }
    Ok((Compiled { image, log: unit.relocate(&log, None) }, symbols))
}

fn options_note(arguments: &[String]) -> String {
    format!("the options were: {}\n", arguments.join(" "))
}

/// What to compile for on a GPU of a compute capability, given those that NVRTC knows.
///
/// A cubin loads on any driver of NVRTC's major version, which is not so for PTX. For a GPU that is
/// newer than NVRTC, only PTX will do.
pub(crate) fn architecture_for(capability: i32, known: &[i32]) -> Result<String> {
    match known.iter().copied().filter(|&known| known <= capability).max() {
        Some(same) if same == capability => Ok(format!("sm_{same}")),
        Some(older) => Ok(format!("compute_{older}")),
        None => Err(Error::Build(format!(
            "this NVRTC no longer compiles for sm_{capability}; install an older one\n"
        ))),
    }
}

#[test]
fn a_gpu_gets_a_cubin_unless_it_is_newer_than_nvrtc() {
    let known = [75, 80, 90];
    assert_eq!(architecture_for(80, &known).unwrap(), "sm_80");
    assert_eq!(architecture_for(120, &known).unwrap(), "compute_90");
    assert!(architecture_for(61, &known).unwrap_err().to_string().contains("sm_61"));
}
