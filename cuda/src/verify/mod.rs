//! `verify` on CUDA. skc-verify decides what is asked and judges the answers.

mod program;
mod runner;

use std::sync::Arc;

use cudarc::driver::CudaContext;
use skc_codegen::Header;

pub use self::program::verify_program;
use self::runner::Gpu;
use crate::{Error, Report, Result};

/// Checks every type and constant of a header on a GPU, with one program that NVRTC builds.
///
/// The GPU first reports its own sizes, alignments, offsets and constants. Then the host gives each
/// lane of each field its own value, and a kernel reads and changes each by name. That is done in
/// global, constant and shared memory and by value, on the context's default stream.
///
/// The plan and the report are those of `skc_kernels::verify`, so the report calls shared memory
/// "local". [`Report::skips`] says what could not be checked, such as a flexible array.
///
/// ```no_run
/// #[derive(Clone, Copy, skc_types::Shared)]
/// #[repr(C)]
/// struct Hit {
///     id: u32,
/// }
///
/// let header = skc_codegen::Header::new("hit.h").with::<Hit>();
/// println!("{}", skc_cuda::verify(&skc_cuda::context(0)?, &header)?);
/// # Ok::<(), skc_cuda::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Mismatch`] holds the report if the two sides differ anywhere.
pub fn verify(context: &Arc<CudaContext>, header: &Header) -> Result<Report> {
    let report = skc_verify::__private::verify(&mut Gpu::new(context)?, header)?;
    if report.mismatches().is_empty() { Ok(report) } else { Err(Error::Mismatch(report)) }
}
