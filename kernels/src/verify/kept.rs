//! Checks C definitions that a user keeps by hand.

use std::collections::HashSet;

use opencl3::memory::ClMem;
use skc_codegen::kept::{self, Measure, Probe};
use skc_codegen::{Header, put};

use super::report::Row;
use super::support::Support;
use super::{Check, Mismatch, Report};
use crate::program::enqueue;
use crate::{Buffer, Error, ProgramBuilder, Result};

/// Checks that hand-written OpenCL C defines a header's structs and unions as Rust does.
///
/// `source` is a program that is ready to build, with whatever includes and options it needs. The
/// header is not added to it, and only says which Rust types to look for. Each field's offset, size
/// and type are compared, so a field that only C has shows in the offsets or the size that it moves.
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
    let device = source.device().clone();
    let mut report = Report::new(header.name(), &device, &Check::OF_TYPES[..1]);
    let (roots, all) = header.probes()?;
    let unsupported = |root: usize| Support::new(device.info()).of_type(roots[root].ty);
    for (index, root) in roots.iter().enumerate() {
        report.add_row(Row::new(&root.name, root.ty, unsupported(index), Vec::new()));
    }

    let probes: Vec<&Probe> =
        all.iter().filter(|probe| unsupported(probe.root).is_none()).collect();
    let mut search =
        Search { source, is_known_to_build: false, missing: HashSet::new(), answers: Vec::new() };
    search.ask(&probes)?;
    for (probe, answer) in search.answers {
        let (check, expected, found) = match (probe.measure, answer) {
            (_, Some(answer)) if answer == probe.expected => continue,
            (Measure::Type, code) => (
                Check::Type,
                probe.expected_type.clone(),
                code.and_then(kept::type_name).unwrap_or("another type".into()),
            ),
            (_, None) if probe.field.is_empty() => {
                (Check::Presence, "a type".into(), "nothing of that name".into())
            }
            (_, None) => (Check::Presence, "a field".into(), "missing".into()),
            (Measure::Size, Some(found)) => {
                (Check::Size, probe.expected.to_string(), found.to_string())
            }
            (Measure::Alignment, Some(found)) => {
                (Check::Alignment, probe.expected.to_string(), found.to_string())
            }
            (Measure::Offset, Some(found)) => {
                (Check::Offset, probe.expected.to_string(), found.to_string())
            }
        };
        report.add_mismatch(
            Some(probe.root),
            Mismatch::new(&roots[probe.root].name, &probe.field, check, expected, found),
        );
    }
    report.into_result()
}

/// A question about something that C lacks does not compile. Halving the questions finds each such
/// one, whatever the compiler's log looks like.
struct Search<'a> {
    source: ProgramBuilder<'a>,
    is_known_to_build: bool,
    /// The types and fields that nothing more is asked about.
    missing: HashSet<(usize, &'a str)>,
    answers: Vec<(&'a Probe, Option<usize>)>,
}

impl<'a> Search<'a> {
    fn ask(&mut self, probes: &[&'a Probe]) -> Result<()> {
        let probes: Vec<&Probe> =
            probes.iter().copied().filter(|probe| !self.is_missing(probe)).collect();
        if probes.is_empty() && self.is_known_to_build {
            return Ok(());
        }
        match self.evaluate(&probes) {
            Ok(answers) => self.answers.extend(
                probes.into_iter().zip(answers.into_iter().map(|answer| Some(answer as usize))),
            ),
            Err(Error::Build { .. }) => {
                if !self.is_known_to_build {
                    self.evaluate(&[])?;
                    self.is_known_to_build = true;
                }
                if let [probe] = probes[..] {
                    self.missing.insert((probe.root, &probe.field));
                    self.answers.push((probe, None));
                } else {
                    let (first, second) = probes.split_at(probes.len() / 2);
                    self.ask(first)?;
                    self.ask(second)?;
                }
            }
            Err(other) => return Err(other),
        }
        Ok(())
    }

    fn is_missing(&self, Probe { root, field, .. }: &Probe) -> bool {
        let ends = field.match_indices(['.', '[']).map(|(end, _)| end).chain([field.len()]);
        ends.into_iter().any(|end| self.missing.contains(&(*root, &field[..end])))
    }

    fn evaluate(&self, probes: &[&Probe]) -> Result<Vec<u64>> {
        let mut text = format!(
            "{}kernel void skc_verify_kept(global ulong* skc_verify_out) {{\n",
            kept::MACROS
        );
        for (index, probe) in probes.iter().enumerate() {
            put!(&mut text, "skc_verify_out[{index}] = {};\n", probe.expression);
        }
        text.push_str("}\n");
        let program = self.source.clone().source("checks.cl", &text).build()?;

        let device = self.source.device();
        let (kernel, answers) =
            (program.raw_kernel("skc_verify_kept")?, Buffer::zeroed(device, probes.len())?);
        // SAFETY: the kernel takes one buffer, and writes one element of it for each probe.
        unsafe {
            kernel
                .set_arg(0, &answers.raw().get())
                .map_err(device.failed("measure the C definitions"))?;
            enqueue(device, &kernel, &[1], None)
                .map_err(device.failed("measure the C definitions"))?;
        }
        answers.to_vec()
    }
}
