//! Building a kernel with a generated header, against opencl3 building it with hand-written structs.
//!
//! Our side includes rendering the header. Each build has a line of its own, which no cache has seen.

use anyhow::{Error, Result, ensure};
use skc_kernels::opencl3::kernel::{ExecuteKernel, Kernel};
use skc_kernels::opencl3::program::Program as RawProgram;
use skc_kernels::{Buffer, Device, Program};

use crate::options::{Options, Size};
use crate::structs::{self, Struct};
use crate::table::{Table, Target};
use crate::{derived, timing};

pub fn run(options: &Options, table: &Table, device: &Device) -> Result<()> {
    for (size, count, repeats) in options.cases([(10, 7), (50, 15), (500, 7)]) {
        let (structs, header) = (structs::generate(count), derived::header(count));
        let mut ours = || {
            let source = source("#include \"structs.h\"\n", &structs);
            let (seconds, (kernel, _program)) = timing::once(|| {
                let builder = Program::builder(device).header(&header).source("sizes.cl", &source);
                let program = builder.build()?;
                Ok((program.raw_kernel("sizes")?, program))
            })?;
            check(device, &kernel, &structs).map(|()| seconds)
        };
        let mut theirs = || {
            let source = source(&structs::c(&structs), &structs);
            let (seconds, (kernel, _program)) = timing::once(|| {
                let program =
                    RawProgram::create_and_build_from_source(device.raw_context(), &source, "")
                        .map_err(Error::msg)?;
                Ok((Kernel::create(&program, "sizes")?, program))
            })?;
            check(device, &kernel, &structs).map(|()| seconds)
        };
        // A driver's first build also loads its compiler.
        theirs()?;
        let samples = timing::interleave(repeats, [&mut ours, &mut theirs])?;
        let target = (size == Size::Usual).then_some(Target::Within(1.1));
        table.compare(&format!("{count} structs"), "hand-written C", samples.each_ref(), target);
    }
    Ok(())
}

/// A kernel that adds up the structs' sizes, each times its number.
fn source(definitions: &str, structs: &[Struct]) -> String {
    let terms = (1..).zip(structs).map(|(number, it)| format!("+ {number} * sizeof({})", it.name));
    format!(
        "{definitions}kernel void sizes(global uint* out) {{ out[0] = 0 {}; out[1] = {}u; }}\n",
        String::from_iter(terms),
        fastrand::u32(..),
    )
}

fn check(device: &Device, kernel: &Kernel, structs: &[Struct]) -> Result<()> {
    let (out, queue) = (Buffer::<u32>::zeroed(device, 2)?, device.raw_queue());
    // SAFETY: one work-item writes the buffer's two words.
    unsafe {
        ExecuteKernel::new(kernel)
            .set_arg(out.raw())
            .set_global_work_size(1)
            .enqueue_nd_range(queue)
    }?;
    let expected: usize = (1..).zip(structs).map(|(number, it)| number * it.size()).sum();
    ensure!(out.to_vec()?[0] as usize == expected, "the kernel's structs have other sizes");
    Ok(())
}
