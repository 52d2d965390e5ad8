//! Puts the questions about a user's own C to a device, and judges the answers.

use std::collections::{HashMap, HashSet};

use skc_codegen::__private::{
    self as codegen, GapKind, Measure, Members, Probe, Questions, type_name,
};
use skc_codegen::Header;

use crate::runner::Profile;
use crate::{Check, Mismatch, Report, SkipReason};

/// What the compiler's log must call the statements that are evaluated.
pub const PROBES_FILE: &str = "skc_verify_kept.cl";

/// What came of some statements, which each store one number in `skc_verify_out`.
pub enum Evaluation<E> {
    /// They ran.
    Numbers(Vec<u64>),
    /// They did not compile. It holds the log, and the error to return if the user's C is to blame.
    Failed(String, E),
}

/// Builds and runs some statements after the user's C. The number says how many they are.
type Evaluate<'a, E> = dyn FnMut(&str, usize) -> Result<Evaluation<E>, E> + 'a;

/// Compares a header's definitions with the C that `evaluate` compiles before its statements.
/// It is given them, and their number.
pub fn verify_kept<E: From<skc_codegen::Error>>(
    header: &Header,
    profile: &Profile,
    evaluate: &mut Evaluate<E>,
) -> Result<Report, E> {
    let Questions { roots, probes, gaps } =
        codegen::questions(&codegen::model(header)?, codegen::exports(header));
    let is_supported =
        |root: usize| profile.has_fp64 || !roots[root].ty.is_some_and(|ty| ty.needs_fp64());
    let mut report = Report::new(header.name(), &profile.name, &Check::OF_TYPES[..1]);
    for (index, root) in roots.iter().enumerate() {
        let skipped = (!is_supported(index)).then_some((None, SkipReason::NoFp64));
        match root.ty.filter(|_| !root.is_constant) {
            Some(ty) => report.add_row(&root.name, ty, skipped),
            None if skipped.is_some() => report.add_skip(&root.name, None, SkipReason::NoFp64),
            None => {}
        }
    }

    let asked = Vec::from_iter(probes.iter().filter(|probe| is_supported(probe.root)));
    let mut constants = HashSet::new();
    let mut differing = HashSet::new();
    for (probe, answer) in answers(&asked, evaluate)? {
        let root = &roots[probe.root];
        if root.is_constant && matches!(answer, Answer::Undeclared) {
            report.add_skip(&root.name, Some(Check::Value), SkipReason::NotInC);
            continue;
        }
        constants.extend(root.is_constant.then_some(probe.root));
        // Members cannot be counted where others are missing or of another type.
        let is_count = matches!(probe.measure, Measure::Members(_));
        if answer == Answer::Number(probe.expected) || (is_count && differing.contains(&probe.root))
        {
            continue;
        }
        if is_count || probe.measure == Measure::Type || !matches!(answer, Answer::Number(_)) {
            differing.insert(probe.root);
        }
        let mismatch = match &probe.measure {
            Measure::Members(members) => {
                let name =
                    extra_member(members, evaluate)?.map(|name| format!("{}.{name}", probe.field));
                let (field, found) =
                    name.map_or((probe.field.clone(), "a further field"), |name| (name, "a field"));
                let expected = if field == probe.field { "no more fields" } else { "nothing" };
                Mismatch::new(&root.name, &field, Check::Presence, expected, found)
            }
            _ => judge(&root.name, probe, answer),
        };
        report.add_mismatch((!root.is_constant).then_some(probe.root), mismatch);
    }
    report.set_constant_count(constants.len());

    for gap in gaps {
        let (check, reason) = match gap.kind {
            GapKind::UnionMembers => (Check::Presence, SkipReason::UnionMembers),
            GapKind::HalfValue => (Check::Value, SkipReason::NotCompared),
            GapKind::Kernel => (Check::Type, SkipReason::NotCompared),
        };
        report.add_skip(&gap.item, Some(check), reason);
    }
    Ok(report)
}

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Number(u64),
    /// The question does not compile, because C has nothing of the root's name.
    Undeclared,
    /// It does not compile for another reason, such as a missing field.
    Invalid,
}

fn judge(root: &str, probe: &Probe, answer: Answer) -> Mismatch {
    let mismatch = |check, expected: &str, found: String| {
        Mismatch::new(root, &probe.field, check, expected, found)
    };
    let number = match (answer, &probe.measure) {
        (Answer::Number(number), _) => number,
        (_, Measure::Type) => 0,
        (_, Measure::Integer(_) | Measure::Floating) => {
            return mismatch(Check::Value, &probe.shown, "no number".into());
        }
        _ if probe.field.is_empty() => {
            return mismatch(Check::Presence, "a type", "nothing of that name".into());
        }
        _ => return mismatch(Check::Presence, "a field", "missing".into()),
    };
    let (check, found) = match probe.measure {
        Measure::Size => (Check::Size, number.to_string()),
        Measure::Alignment => (Check::Alignment, number.to_string()),
        Measure::Offset => (Check::Offset, number.to_string()),
        Measure::Type => (Check::Type, type_name(number).unwrap_or("another type".into())),
        Measure::Integer(_)
            if probe.expected as i64 >= 0 || probe.measure == Measure::Integer(true) =>
        {
            (Check::Value, (number as i64).to_string())
        }
        Measure::Integer(_) => (Check::Value, number.to_string()),
        Measure::Floating | Measure::Members(_) => (Check::Value, "another".into()),
    };
    mismatch(check, &probe.shown, found)
}

/// Each probe with its answer, in their order. Those inside something that C lacks are left out.
///
/// A probe about what C lacks does not compile. Each has a line to itself, so the log says which.
fn answers<'a, E>(
    probes: &[&'a Probe],
    evaluate: &mut Evaluate<E>,
) -> Result<Vec<(&'a Probe, Answer)>, E> {
    let mut answers = vec![None; probes.len()];
    let mut open = Vec::from_iter(0..probes.len());
    // Each thing that C lacks, with the probe that showed it. The probes before that one stand.
    let mut missing = HashMap::new();
    loop {
        let statements = open.iter().enumerate().map(|(place, &index)| {
            format!("skc_verify_out[{place}] = {};\n", probes[index].expression)
        });
        let (log, error) = match evaluate(&String::from_iter(statements), open.len())? {
            Evaluation::Failed(log, error) => (log, error),
            Evaluation::Numbers(numbers) => {
                open.iter()
                    .zip(numbers)
                    .for_each(|(&index, number)| answers[index] = Some(Answer::Number(number)));
                let answered = probes.iter().zip(answers);
                return Ok(answered
                    .filter_map(|(&probe, answer)| Some((probe, answer?)))
                    .collect());
            }
        };

        let before = open.len();
        let mut failures = vec![None; before];
        for (line, complaint) in errors(&log) {
            let answer = if complaint.contains("undeclared identifier") {
                Answer::Undeclared
            } else {
                Answer::Invalid
            };
            failures.get_mut(line - 1).map(|failure| failure.get_or_insert(answer));
        }
        let mut failures = failures.into_iter();
        open.retain(|&index| {
            let (probe, failure) = (probes[index], failures.next().flatten());
            let is_lacking =
                |field| missing.get(&(probe.root, field)).is_some_and(|&at| at < index);
            let is_moot = enclosing(&probe.field).any(is_lacking);
            if let Some(answer) = failure.filter(|_| !is_moot) {
                answers[index] = Some(answer);
                if !matches!(probe.measure, Measure::Members(_)) {
                    missing.insert((probe.root, lacking(probe, answer)), index);
                }
            }
            failure.is_none() && !is_moot
        });
        if open.len() == before {
            return Err(error);
        }
    }
}

/// The path of what C lacks, given a probe that does not compile. Nothing more is asked about it.
fn lacking(probe: &Probe, answer: Answer) -> &str {
    match (answer, &probe.measure) {
        (Answer::Undeclared, _) => "",
        // Each further element of a table would fail too, and a compiler reports few errors at a time.
        (_, Measure::Integer(_) | Measure::Floating) => {
            probe.field.split_once('[').map_or(&probe.field, |(table, _)| table)
        }
        _ => &probe.field,
    }
}

/// A path, and that of each thing that holds it.
fn enclosing(field: &str) -> impl Iterator<Item = &str> {
    field.match_indices(['.', '[']).map(|(end, _)| &field[..end]).chain([field])
}

/// Each error in the statements, with its line.
fn errors(log: &str) -> impl Iterator<Item = (usize, &str)> {
    log.lines().filter(|line| line.contains("error")).filter_map(|line| {
        let number = line.split_once(PROBES_FILE)?.1.split(':').nth(1)?;
        Some((number.parse().ok().filter(|&number| number > 0)?, line))
    })
}

/// The name of a member that only C has. Given too few initialisers, a compiler names the next one.
fn extra_member<E>(
    Members { ty, initialisers, names, .. }: &Members,
    evaluate: &mut Evaluate<E>,
) -> Result<Option<String>, E> {
    let mut statements =
        String::from("#pragma GCC diagnostic error \"-Wmissing-field-initializers\"\n");
    for count in 1..=initialisers.len() {
        put!(
            &mut statements,
            "skc_verify_out[0] = sizeof(({ty}){{ {} }});\n",
            initialisers[..count].join(", ")
        );
    }
    let Evaluation::Failed(log, _) = evaluate(&statements, 1)? else { return Ok(None) };
    let mut named = log.split("missing field '").skip(1).filter_map(|rest| rest.split('\'').next());
    Ok(named.find(|name| !name.is_empty() && !names.contains(name)).map(String::from))
}
