//! Evaluates expressions on the device and on the host, and compares every lane.

use std::fmt::Write;

use bytemuck::Pod;
use skc_types::prelude::*;

use crate::faults;
use crate::target::Target;
use crate::values::{Lane, Values};

/// Expressions over the same operands, which they call `a` and `b`.
pub(crate) struct Group {
    operands: [Values; 2],
    cases: Vec<Case>,
}

pub(crate) struct Case {
    expression: String,
    expected: Values,
    is_defined: IsDefined,
}

/// Whether OpenCL defines the result, given a lane of `a` and the host's result.
pub(crate) type IsDefined = fn(Lane, Lane) -> bool;

impl Case {
    pub(crate) fn new<T: Shared + Pod>(
        expression: impl Into<String>,
        expected: impl IntoIterator<Item = T>,
    ) -> Self {
        let expected = Values::new(&Vec::from_iter(expected));
        Self { expression: expression.into(), expected, is_defined: |_, _| true }
    }

    pub(crate) fn only_where(self, is_defined: IsDefined) -> Self {
        Self { is_defined, ..self }
    }
}

impl Group {
    pub(crate) fn new<T: Shared + Pod>(a: &[T], b: &[T], cases: Vec<Case>) -> Self {
        Self { operands: [Values::new(a), Values::new(b)], cases }
    }
}

/// One lane on which the device and the host differ.
pub(crate) struct Difference<'a> {
    pub(crate) expression: &'a str,
    pub(crate) a: Lane,
    pub(crate) b: Lane,
    pub(crate) host: Lane,
    pub(crate) device: Lane,
}

/// The alignment of the largest type.
const ALIGNMENT: usize = size_of::<skc_ulong16>();

/// Runs the groups as one kernel, after the C text `preamble`.
#[track_caller]
pub(crate) fn assert_agreement(target: &Target, preamble: &str, groups: &[Group]) {
    let (mut body, mut input, mut output_size) = (String::new(), Vec::new(), 0);
    let mut offsets = Vec::new();
    for Group { operands, cases } in groups {
        writeln!(body, "if (i < {}) {{", operands[0].len()).unwrap();
        for (name, values) in ["a", "b"].into_iter().zip(operands) {
            let (ty, at) = (values.type_name(), input.len());
            writeln!(body, "skc_{ty} {name} = AT(const skc_{ty}, input, {at});").unwrap();
            input.extend(&values.bytes);
            input.resize(input.len().next_multiple_of(ALIGNMENT), 0);
        }
        for Case { expression, expected, .. } in cases {
            let ty = expected.type_name();
            writeln!(body, "AT(skc_{ty}, output, {output_size}) = {expression};").unwrap();
            offsets.push(output_size);
            output_size += expected.bytes.len().next_multiple_of(ALIGNMENT);
        }
        body += "}\n";
    }

    let items = groups.iter().map(|group| group.operands[0].len()).max().unwrap();
    let output = target.run(preamble, &body, items, &input, output_size);

    let cases = groups.iter().flat_map(|group| group.cases.iter().map(move |case| (group, case)));
    let failures: Vec<_> = (cases.zip(offsets))
        .filter_map(|((group, case), at)| judge(target, group, case, &output[at..]))
        .collect();
    assert!(failures.is_empty(), "on {}:\n{}", target.device.info(), failures.join("\n"));
}

/// Describes a case's failure, if it has one.
fn judge(target: &Target, group: &Group, case: &Case, output: &[u8]) -> Option<String> {
    let (Case { expression, expected, is_defined }, [a, b]) = (case, &group.operands);
    let found = Values { bytes: output[..expected.bytes.len()].to_vec(), ..*expected };
    let lanes = (0..expected.len()).flat_map(|i| (0..expected.width).map(move |lane| (i, lane)));
    let mut differences = lanes.filter_map(|(i, lane)| {
        let (host, device) = (expected.lane(i, lane), found.lane(i, lane));
        if host.agrees_with(device) {
            return None;
        }
        let [a, b] = [("a.x", a), ("b.x", b)].map(|(first, values)| {
            values.lane(i, if expression.contains(first) { 0 } else { lane })
        });
        let may_flush =
            target.flushes_floats && [a, b, host].iter().any(|l| l.is_subnormal_float());
        let difference = Difference { expression, a, b, host, device };
        (is_defined(a, host) && !may_flush && !faults::explain(target, &difference))
            .then_some(difference)
    });
    let Difference { a: left, b: right, host, device, .. } = differences.next()?;
    Some(format!(
        "{}: `{expression}` with a = {left}, b = {right} is {host} on the host and {device} on \
         the device; {} more lanes differ",
        a.type_name(),
        differences.count(),
    ))
}
