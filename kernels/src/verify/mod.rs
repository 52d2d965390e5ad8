//! `verify` and `verify_source` on OpenCL. skc-verify decides what is asked and judges the answers.

mod profile;
mod runner;

use skc_codegen::__private::{MACROS, PRAGMAS};
use skc_codegen::Header;
use skc_verify::__private::{self as neutral, Evaluation, PROBES_FILE, Runner};

use self::runner::OpenCl;
use crate::{Device, Error, ProgramBuilder, Report, Result};

/// Checks every type and constant of a header on a device, with one program.
///
/// The device first reports its own sizes, alignments, offsets and constants. Then values make the
/// trip: the host gives each lane of each field its own value, in three elements, and a kernel reads
/// and changes each by name. That is done in global, constant and local memory and by value, and
/// for each member of each union.
///
/// [`Report::skips`] says which checks a type had to go without: all of them if it holds a `double`
/// that the device lacks, and a trip if it cannot be passed that way or hits a known bug of the
/// driver.
///
/// # Errors
///
/// [`Error::Mismatch`] holds the report if the two sides differ anywhere.
pub fn verify(device: &Device, header: &Header) -> Result<Report> {
    neutral::verify(&mut OpenCl::new(device), header).and_then(without_mismatches)
}

/// Checks that hand-written OpenCL C defines a header's types and constants as Rust does.
///
/// `source` is a program that is ready to build, with whatever includes and options it needs. The
/// header is not added to it, and only says what to look for. Each field's offset, size and type
/// are compared, a field that only C has is found even in padding, and so is each value of a
/// constant, an enumerator or a tag that differs. [`Report::skips`] has what could not be compared.
///
/// ```
/// use skc_kernels::{Device, Program, verify_source};
///
/// #[derive(Clone, Copy, skc_types::Shared)]
/// #[repr(C)]
/// struct Hit {
///     id: u32,
/// }
///
/// let kept = Program::builder(&Device::from_env()?).source("hit.h", "typedef struct { int id; } Hit;");
/// let error = verify_source(kept, &skc_codegen::Header::new("hit.h").with::<Hit>()).unwrap_err();
/// assert!(error.to_string().contains("Hit.id: type uint in Rust, int on the device"));
/// # Ok::<(), skc_kernels::Error>(())
/// ```
///
/// # Errors
///
/// [`Error::Mismatch`] lists every difference. [`Error::Build`] means that `source` itself is wrong.
pub fn verify_source(source: ProgramBuilder, header: &Header) -> Result<Report> {
    let profile = profile::of(source.device().info());
    let report = neutral::verify_kept(header, &profile, &mut |statements, count| {
        evaluate(&source, statements, count)
    });
    report.and_then(without_mismatches)
}

fn evaluate(source: &ProgramBuilder, statements: &str, count: usize) -> Result<Evaluation<Error>> {
    const KERNEL: &str = "skc_verify_kept";
    let quiet = "#pragma clang diagnostic ignored \"-Weverything\"";
    let opening =
        format!("{MACROS}{PRAGMAS}{quiet}\nkernel void {KERNEL}(global ulong* skc_verify_out) {{");
    let builder = source
        .clone()
        .source("skc_verify_opening.cl", opening)
        .source(PROBES_FILE, [statements, "}"].concat());
    let program = match builder.build() {
        Ok(program) => program,
        Err(Error::Build { device, log }) => {
            return Ok(Evaluation::Failed(log.clone(), Error::Build { device, log }));
        }
        Err(other) => return Err(other),
    };
    let mut bytes = vec![0; 8 * count];
    // SAFETY: the kernel takes one buffer, and writes one number to it for each statement.
    unsafe { OpenCl::with_program(source.device(), program).run(KERNEL, 1, &mut bytes, &[]) }?;
    Ok(Evaluation::Numbers(
        bytes.as_chunks().0.iter().map(|&number| u64::from_ne_bytes(number)).collect(),
    ))
}

fn without_mismatches(report: Report) -> Result<Report> {
    if report.mismatches().is_empty() { Ok(report) } else { Err(Error::Mismatch(report)) }
}
