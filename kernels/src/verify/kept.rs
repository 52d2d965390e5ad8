//! Checks C definitions that a user keeps by hand.

use std::collections::HashSet;
use std::ptr;

use opencl3::memory::ClMem;
use skc_codegen::__private::{self as kept, Measure, Probe};
use skc_codegen::Header;

use super::report::Row;
use super::support::Support;
use super::{Check, Mismatch, Report};
use crate::driver::enqueue;
use crate::{Buffer, Error, ProgramBuilder, Result};

/// Checks that hand-written OpenCL C defines a header's types as Rust does.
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
    let (roots, all) = kept::probes(&kept::model(header)?, kept::exports(header));
    let unsupported = |root: usize| Support::new(device.info()).of_type(roots[root].ty);
    for (index, root) in roots.iter().enumerate() {
        report.add_row(Row::new(&root.name, root.ty, unsupported(index), Vec::new()));
    }

    let probes = all.iter().filter(|probe| unsupported(probe.root).is_none()).collect();
    for (probe, answer) in answers(&source.options("-w"), probes)? {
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

/// Each probe with its answer, or with `None` if it asks about something that C lacks.
///
/// Such a probe does not compile. Each has a line to itself, so the log says which they are.
fn answers<'a>(
    source: &ProgramBuilder,
    mut probes: Vec<&'a Probe>,
) -> Result<Vec<(&'a Probe, Option<usize>)>> {
    let first_line = kept::MACROS.lines().count() + 2;
    let (mut answers, mut missing) = (Vec::new(), HashSet::new());
    loop {
        let (device, log) = match evaluate(source, &probes) {
            Ok(found) => {
                answers.extend(
                    probes.into_iter().zip(found.into_iter().map(|answer| Some(answer as usize))),
                );
                // The probes are all in one list, so this restores their order.
                answers.sort_by_key(|&(probe, _)| ptr::from_ref(probe));
                return Ok(answers);
            }
            Err(Error::Build { device, log }) => (device, log),
            Err(other) => return Err(other),
        };
        let line = |mention: &str| {
            mention.split(':').next()?.parse::<usize>().ok()?.checked_sub(first_line)
        };
        let failed: HashSet<usize> =
            log.split("skc_verify_kept.cl:").skip(1).filter_map(line).collect();

        let (before, mut index) = (probes.len(), 0..);
        probes.retain(|&probe| {
            let has_failed = index.next().is_some_and(|index| failed.contains(&index));
            // Nothing more is asked about a missing type or field, or about what is inside it.
            let mut ends = probe
                .field
                .match_indices(['.', '['])
                .map(|(end, _)| end)
                .chain([probe.field.len()]);
            let is_moot = ends.any(|end| missing.contains(&(probe.root, &probe.field[..end])));
            if has_failed && !is_moot {
                missing.insert((probe.root, &probe.field[..]));
                answers.push((probe, None));
            }
            !has_failed && !is_moot
        });
        if probes.len() == before {
            return Err(Error::Build { device, log });
        }
    }
}

fn evaluate(source: &ProgramBuilder, probes: &[&Probe]) -> Result<Vec<u64>> {
    const OPERATION: &str = "measure the C definitions";
    let mut text =
        format!("{}kernel void skc_verify_kept(global ulong* skc_verify_out) {{\n", kept::MACROS);
    for (index, probe) in probes.iter().enumerate() {
        put!(&mut text, "skc_verify_out[{index}] = {};\n", probe.expression);
    }
    text.push_str("}\n");
    let program = source.clone().source("skc_verify_kept.cl", &text).build()?;

    let device = source.device();
    let (kernel, answers) =
        (program.raw_kernel("skc_verify_kept")?, Buffer::zeroed(device, probes.len())?);
    // SAFETY: the kernel takes one buffer, and writes one element of it for each probe.
    unsafe {
        kernel.set_arg(0, &answers.raw().get()).map_err(device.failed(OPERATION))?;
        enqueue(device, &kernel, &[1], None).map_err(device.failed(OPERATION))?;
    }
    answers.to_vec()
}
