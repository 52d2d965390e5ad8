//! Runs a plan's kernels, and records what comes back.

use std::ffi::c_void;
use std::ptr;

use opencl3::kernel::{self, Kernel};
use opencl3::memory::ClMem;

use super::facts::Facts;
use super::plan::{ELEMENTS, Plan, Subject};
use super::report::Row;
use super::values::{self, Wrong};
use super::{Check, Mismatch, Report};
use crate::program::enqueue;
use crate::{Buffer, Device, Program, Result};

const OPERATION: &str = "run a round trip";
/// The memory kernel's `space` for each of these is its index.
const SPACES: [Check; 3] = [Check::Global, Check::Constant, Check::Local];
/// What the output holds where no kernel has written.
const UNTOUCHED: u8 = 0xa5;

pub(super) fn all(
    device: &Device,
    program: &Program,
    plan: &Plan,
    facts: &Facts,
    report: &mut Report,
) -> Result<()> {
    let runner = Runner {
        device,
        plan,
        memory: program.raw_kernel("skc_verify_memory")?,
        nothing: Buffer::zeroed(device, 128)?,
    };
    let answers = Buffer::zeroed(device, facts.size())?;
    runner.memory_kernel(&answers, 0, SPACES.len(), 0, &runner.nothing)?;
    let findings = facts.judge(plan, &answers.to_vec()?);

    // Where sizes differ, buffers get room for either layout, and nothing is passed by value.
    let sizes_agree = plan
        .subjects
        .iter()
        .zip(&findings.sizes)
        .all(|(subject, &size)| subject.unsupported.is_some() || size == subject.ty.size());
    for subject in &plan.subjects {
        let mut skipped = subject.skipped.clone();
        skipped.extend((!sizes_agree).then_some((Check::ByValue, "not run")));
        report.add_row(Row::new(&subject.name, subject.ty, subject.unsupported, skipped));
    }
    report.set_constants(facts.constant_count, &facts.unsupported);
    findings.mismatches.into_iter().for_each(|(row, mismatch)| report.add_mismatch(row, mismatch));

    for (index, subject) in plan.subjects.iter().enumerate() {
        let room = subject.stride + if sizes_agree { 0 } else { findings.sizes[index] };
        for case in subject.cases.clone() {
            runner.through_memory(index, case, ELEMENTS * room, report)?;
        }
    }
    for (index, group) in plan.groups.iter().enumerate().filter(|_| sizes_agree) {
        runner.by_value(
            &program.raw_kernel(&format!("skc_verify_by_value_{index}"))?,
            group,
            report,
        )?;
    }
    Ok(())
}

struct Runner<'a> {
    device: &'a Device,
    plan: &'a Plan,
    memory: Kernel,
    /// Stands in for a buffer that a launch does not use.
    nothing: Buffer<u8>,
}

impl Runner<'_> {
    fn through_memory(
        &self,
        row: usize,
        case: usize,
        size: usize,
        report: &mut Report,
    ) -> Result<()> {
        let input = Buffer::from_slice(self.device, &self.given(case, size))?;
        let output = Buffer::from_slice(self.device, &vec![UNTOUCHED; SPACES.len() * size])?;
        let spaces = || {
            SPACES
                .into_iter()
                .enumerate()
                .filter(|&(_, check)| self.plan.subjects[row].makes(check))
        };
        spaces()
            .try_for_each(|(space, _)| self.memory_kernel(&output, case, space, size, &input))?;
        let output = output.to_vec()?;
        spaces().for_each(|(space, check)| {
            self.judge(row, case, check, &output[space * size..], report)
        });
        Ok(())
    }

    fn memory_kernel(
        &self,
        output: &Buffer<u8>,
        case: usize,
        space: usize,
        size: usize,
        input: &Buffer<u8>,
    ) -> Result<()> {
        let kernel = &self.memory;
        let is = |check| SPACES.get(space) == Some(&check);
        self.set(kernel, 0, &output.raw().get())?;
        (1..)
            .zip([case, space, size])
            .try_for_each(|(index, number)| self.set(kernel, index, &(number as u32)))?;
        self.set(kernel, 4, &input.raw().get())?;
        self.set(kernel, 5, &if is(Check::Constant) { input } else { &self.nothing }.raw().get())?;
        let scratch = if is(Check::Local) { size } else { 1 };
        // SAFETY: a null value asks for local memory.
        unsafe { self.set_bytes(kernel, 6, scratch.next_multiple_of(128), ptr::null()) }?;
        self.launch(kernel)
    }

    fn by_value(&self, kernel: &Kernel, group: &[usize], report: &mut Report) -> Result<()> {
        let subjects =
            || (3..).step_by(2).zip(group).map(|(gap, &row)| (gap, row, &self.plan.subjects[row]));
        for (gap, _, subject) in subjects() {
            self.set(kernel, gap, &UNTOUCHED)?;
            self.set(kernel, gap + 1, &vec![0u8; subject.stride][..])?;
        }
        for (gap, row, Subject { cases, stride, .. }) in subjects() {
            for case in cases.clone() {
                let output = Buffer::from_slice(self.device, &vec![UNTOUCHED; ELEMENTS * stride])?;
                self.set(kernel, 0, &output.raw().get())?;
                self.set(kernel, 1, &(case as u32))?;
                for (element, value) in
                    (0u32..).zip(self.given(case, ELEMENTS * stride).chunks(*stride))
                {
                    self.set(kernel, 2, &element)?;
                    self.set(kernel, gap + 1, value)?;
                    self.launch(kernel)?;
                }
                self.judge(row, case, Check::ByValue, &output.to_vec()?, report);
            }
        }
        Ok(())
    }

    fn given(&self, case: usize, size: usize) -> Vec<u8> {
        let mut bytes = vec![0; size];
        values::fill(self.plan, &self.plan.cases[case], &mut bytes);
        bytes
    }

    fn judge(&self, row: usize, case: usize, check: Check, output: &[u8], report: &mut Report) {
        for Wrong { field, expected, found } in
            values::compare(self.plan, &self.plan.cases[case], output)
        {
            report.add_mismatch(
                Some(row),
                Mismatch::new(&self.plan.subjects[row].name, &field, check, expected, found),
            );
        }
    }

    fn set<T: ?Sized>(&self, kernel: &Kernel, index: u32, value: &T) -> Result<()> {
        // SAFETY: these are the value's own bytes.
        unsafe { self.set_bytes(kernel, index, size_of_val(value), ptr::from_ref(value).cast()) }
    }

    /// # Safety
    ///
    /// `value` has `size` bytes, or is null for local memory.
    unsafe fn set_bytes(
        &self,
        kernel: &Kernel,
        index: u32,
        size: usize,
        value: *const c_void,
    ) -> Result<()> {
        // SAFETY: the caller vouches for the value, and no other thread has the kernel.
        unsafe { kernel::set_kernel_arg(kernel.get(), index, size, value) }
            .map_err(self.device.failed(OPERATION))
    }

    fn launch(&self, kernel: &Kernel) -> Result<()> {
        // SAFETY: the generated kernels touch `ELEMENTS` elements, and every buffer has room for
        // them at the size that the device reported.
        unsafe { enqueue(self.device, kernel, &[1], Some(&[1])) }
            .map_err(self.device.failed(OPERATION))
    }
}
