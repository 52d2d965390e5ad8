//! Runs a plan's kernels, and records what comes back.

use super::answers::{Findings, Questionnaire};
use super::plan::{BLOCK, ELEMENTS, Plan};
use super::values::{self, Wrong};
use crate::runner::{Argument, Profile, Runner};
use crate::{Check, Mismatch, Report, SkipReason};

/// In the order of a memory kernel's `spaces` bits, and of the parts of its output.
const SPACES: [Check; 3] = [Check::Global, Check::Constant, Check::Local];
/// What the output holds where no kernel has written.
const UNTOUCHED: u8 = 0xa5;

pub(super) fn all<R: Runner>(
    runner: &mut R,
    device: &Profile,
    plan: &Plan,
    questionnaire: &Questionnaire,
    report: &mut Report,
) -> Result<(), R::Error> {
    let Findings { mismatches, sizes } = ask(runner, plan, questionnaire)?;
    let mut subjects = plan.subjects.iter().zip(&sizes);
    let sizes_agree =
        subjects.all(|(subject, &size)| subject.unsupported.is_some() || size == subject.ty.size());

    add_rows(report, plan, questionnaire, sizes_agree);
    mismatches.into_iter().for_each(|(row, mismatch)| report.add_mismatch(row, mismatch));

    let mut trips = Trips { runner, device, plan, report };
    for (batch, cases) in plan.batches.iter().enumerate() {
        for case in cases.clone() {
            // Where sizes differ, the buffers get room for either layout.
            let subject = plan.cases[case].subject;
            let spare = if sizes_agree { 0 } else { sizes[subject] };
            trips.through_memory(batch, case, plan.subjects[subject].stride + spare)?;
        }
    }
    if sizes_agree {
        (0..plan.groups.len()).try_for_each(|group| trips.by_value(group))?;
    }
    Ok(())
}

fn ask<R: Runner>(
    runner: &mut R,
    plan: &Plan,
    questionnaire: &Questionnaire,
) -> Result<Findings, R::Error> {
    let mut answers = vec![0; questionnaire.size()];
    let work_items = answers.len() / 1024 + 1;
    // SAFETY: the kernel writes as many bytes as the questionnaire says.
    unsafe { runner.run("skc_verify_answers", work_items, &mut answers, &[]) }?;
    Ok(questionnaire.judge(plan, &answers))
}

fn add_rows(report: &mut Report, plan: &Plan, questionnaire: &Questionnaire, sizes_agree: bool) {
    for subject in &plan.subjects {
        let mut skipped =
            Vec::from_iter(subject.skipped.iter().map(|&(check, why)| (Some(check), why)));
        if !sizes_agree && subject.makes(Check::ByValue) {
            skipped.push((Some(Check::ByValue), SkipReason::NotRun));
        }
        if let Some(reason) = subject.unsupported {
            skipped = vec![(None, reason)];
        }
        report.add_row(&subject.name, subject.ty, skipped);
    }
    for &(name, reason) in &questionnaire.unsupported {
        report.add_skip(name, None, reason);
    }
    for field in &questionnaire.absent_fields {
        report.add_skip(field, Some(Check::Offset), SkipReason::NoFlexibleArrays);
    }
    report.set_constant_count(questionnaire.constant_count);
}

struct Trips<'a, R> {
    runner: &'a mut R,
    device: &'a Profile,
    plan: &'a Plan,
    report: &'a mut Report,
}

impl<R: Runner> Trips<'_, R> {
    /// Sends a case through every kind of memory in one launch. `room` is that for each element.
    fn through_memory(&mut self, batch: usize, case: usize, room: usize) -> Result<(), R::Error> {
        let subject = &self.plan.subjects[self.plan.cases[case].subject];
        let size = (ELEMENTS * room).next_multiple_of(BLOCK.max(subject.ty.align()));
        // A type that is larger on the device may no longer fit where it was planned to.
        let goes_through = |space| match space {
            Check::Constant if size > self.device.max_constant_size => false,
            Check::Local if size > self.device.max_local_size => false,
            _ => subject.makes(space),
        };
        let spaces = Vec::from_iter(
            SPACES.into_iter().enumerate().filter(|&(_, space)| goes_through(space)),
        );
        let space_bits: usize = spaces.iter().map(|(space, _)| 1 << space).sum();
        let [case_number, space_bits, blocks] = [case, space_bits, size / BLOCK].map(uint);

        let input = self.given(case, size);
        let size_in = |space| if goes_through(space) { size } else { BLOCK };
        let arguments = [
            Argument::Value(&case_number),
            Argument::Value(&space_bits),
            Argument::Value(&blocks),
            Argument::Buffer(&input),
            Argument::Constant(&input[..size_in(Check::Constant)]),
            Argument::Local(size_in(Check::Local)),
        ];
        let mut output = vec![UNTOUCHED; SPACES.len() * size];
        // SAFETY: the kernel touches `ELEMENTS` elements in each memory that `space_bits` names, and
        // each has room for them at the size that the device reported.
        unsafe {
            self.runner.run(&format!("skc_verify_memory_{batch}"), 1, &mut output, &arguments)
        }?;

        for (space, check) in spaces {
            self.judge(case, check, &output[space * size..]);
        }
        Ok(())
    }

    /// Passes each element of each case of a group. The group's other types are passed as zeroes.
    fn by_value(&mut self, group: usize) -> Result<(), R::Error> {
        let kernel = format!("skc_verify_by_value_{group}");
        let subjects =
            Vec::from_iter(self.plan.groups[group].iter().map(|&index| &self.plan.subjects[index]));
        let zeroes = vec![0; subjects.iter().map(|subject| subject.stride).max().unwrap_or(0)];

        for (tested, subject) in subjects.iter().enumerate() {
            for case in subject.cases.clone() {
                let mut output = vec![UNTOUCHED; ELEMENTS * subject.stride];
                for (element, value) in
                    self.given(case, output.len()).chunks(subject.stride).enumerate()
                {
                    let [case_number, element] = [case, element].map(uint);
                    let mut arguments =
                        vec![Argument::Value(&case_number), Argument::Value(&element)];
                    for (position, other) in subjects.iter().enumerate() {
                        let bytes =
                            if position == tested { value } else { &zeroes[..other.stride] };
                        // The byte in front makes the driver align the value.
                        arguments.extend([Argument::Value(&[UNTOUCHED]), Argument::Value(bytes)]);
                    }
                    // SAFETY: the sizes agree, and the kernel writes one of the output's elements.
                    unsafe { self.runner.run(&kernel, 1, &mut output, &arguments) }?;
                }
                self.judge(case, Check::ByValue, &output);
            }
        }
        Ok(())
    }

    fn given(&self, case: usize, size: usize) -> Vec<u8> {
        let mut bytes = vec![0; size];
        values::fill(self.plan, &self.plan.cases[case], &mut bytes);
        bytes
    }

    fn judge(&mut self, case: usize, check: Check, output: &[u8]) {
        let case = &self.plan.cases[case];
        let name = &self.plan.subjects[case.subject].name;
        for Wrong { field, expected, found } in values::compare(self.plan, case, output) {
            self.report.add_mismatch(
                Some(case.subject),
                Mismatch::new(name, &field, check, expected, found),
            );
        }
    }
}

fn uint(number: usize) -> [u8; 4] {
    (number as u32).to_ne_bytes()
}
