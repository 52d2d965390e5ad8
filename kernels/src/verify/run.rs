//! Runs a plan's kernels, and records what comes back.

use std::ffi::c_void;
use std::ptr;

use opencl3::kernel::{self, Kernel};
use opencl3::memory::ClMem;

use super::facts::Facts;
use super::plan::{BLOCK, ELEMENTS, Plan, Subject};
use super::report::{NOT_RUN, Row};
use super::values::{self, Wrong};
use super::{Check, Mismatch, Report};
use crate::driver::enqueue;
use crate::{Buffer, Device, Program, Result};

const OPERATION: &str = "run a round trip";
/// In the order of a memory kernel's `spaces` bits.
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
    let runner = Runner { device, plan, nothing: Buffer::zeroed(device, BLOCK)? };
    let (kernel, answers) =
        (program.raw_kernel("skc_verify_facts")?, Buffer::zeroed(device, facts.size())?);
    runner.set(&kernel, 0, &answers.raw().get())?;
    runner.launch(&kernel, facts.size() / 1024 + 1)?;
    let findings = facts.judge(plan, &answers.to_vec()?);

    // Where sizes differ, buffers get room for either layout, and nothing is passed by value.
    let sizes_agree = plan
        .subjects
        .iter()
        .zip(&findings.sizes)
        .all(|(subject, &size)| subject.unsupported.is_some() || size == subject.ty.size());
    for subject in &plan.subjects {
        let mut skipped = subject.skipped.clone();
        skipped.extend((!sizes_agree).then_some((Check::ByValue, NOT_RUN)));
        report.add_row(Row::new(&subject.name, subject.ty, subject.unsupported, skipped));
    }
    report.set_constants(facts.constant_count, &facts.unsupported);
    findings.mismatches.into_iter().for_each(|(row, mismatch)| report.add_mismatch(row, mismatch));

    for (index, batch) in plan.batches.iter().enumerate() {
        let kernel = program.raw_kernel(&format!("skc_verify_memory_{index}"))?;
        for case in batch.clone() {
            let row = plan.cases[case].subject;
            let room =
                plan.subjects[row].stride + if sizes_agree { 0 } else { findings.sizes[row] };
            runner.through_memory(
                &kernel,
                case,
                (ELEMENTS * room).next_multiple_of(BLOCK),
                report,
            )?;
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
    /// Stands in for a buffer that a launch does not use.
    nothing: Buffer<u8>,
}

impl Runner<'_> {
    fn through_memory(
        &self,
        kernel: &Kernel,
        case: usize,
        size: usize,
        report: &mut Report,
    ) -> Result<()> {
        let subject = &self.plan.subjects[self.plan.cases[case].subject];
        let input = Buffer::from_slice(self.device, &self.given(case, size))?;
        let output = Buffer::from_slice(self.device, &vec![UNTOUCHED; SPACES.len() * size])?;
        let spaces = || SPACES.into_iter().enumerate().filter(|&(_, check)| subject.makes(check));
        let constant = if subject.makes(Check::Constant) { &input } else { &self.nothing };
        let local_size = if subject.makes(Check::Local) { size } else { BLOCK };

        let mut buffers = [(0, &output), (4, &input), (5, constant)].into_iter();
        buffers.try_for_each(|(index, buffer)| self.set(kernel, index, &buffer.raw().get()))?;
        let mut numbers =
            (1..).zip([case, spaces().map(|(space, _)| 1 << space).sum(), size / BLOCK]);
        numbers.try_for_each(|(index, number)| self.set(kernel, index, &(number as u32)))?;
        // SAFETY: a null value asks for local memory.
        unsafe { self.set_bytes(kernel, 6, local_size, ptr::null()) }?;
        self.launch(kernel, 1)?;

        let output = output.to_vec()?;
        spaces()
            .for_each(|(space, check)| self.judge(case, check, &output[space * size..], report));
        Ok(())
    }

    fn by_value(&self, kernel: &Kernel, group: &[usize], report: &mut Report) -> Result<()> {
        let subjects = || (4..).step_by(2).zip(group.iter().map(|&row| &self.plan.subjects[row]));
        for (index, subject) in subjects() {
            self.set(kernel, index - 1, &UNTOUCHED)?;
            self.set(kernel, index, &vec![0u8; subject.stride][..])?;
        }
        for (index, Subject { cases, stride, .. }) in subjects() {
            for case in cases.clone() {
                let output = Buffer::from_slice(self.device, &vec![UNTOUCHED; ELEMENTS * stride])?;
                self.set(kernel, 0, &output.raw().get())?;
                self.set(kernel, 1, &(case as u32))?;
                for (element, value) in
                    (0u32..).zip(self.given(case, ELEMENTS * stride).chunks(*stride))
                {
                    self.set(kernel, 2, &element)?;
                    self.set(kernel, index, value)?;
                    self.launch(kernel, 1)?;
                }
                self.judge(case, Check::ByValue, &output.to_vec()?, report);
            }
        }
        Ok(())
    }

    fn given(&self, case: usize, size: usize) -> Vec<u8> {
        let mut bytes = vec![0; size];
        values::fill(self.plan, &self.plan.cases[case], &mut bytes);
        bytes
    }

    fn judge(&self, case: usize, check: Check, output: &[u8], report: &mut Report) {
        let row = self.plan.cases[case].subject;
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

    fn launch(&self, kernel: &Kernel, work_items: usize) -> Result<()> {
        // SAFETY: the generated kernels touch `ELEMENTS` elements, and every buffer has room for
        // them at the size that the device reported.
        unsafe { enqueue(self.device, kernel, &[work_items], Some(&[1])) }
            .map_err(self.device.failed(OPERATION))
    }
}
