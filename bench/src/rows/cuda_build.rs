//! Building a kernel with a generated header, against NVRTC building it with hand-written structs.
//!
//! Both sides compile to a cubin and load it. Ours includes rendering the header and checking the
//! kernel. Each build has a number of its own in its code, so that no cache can serve it.

use std::ffi::CString;
use std::sync::Arc;

use anyhow::{Result, ensure};
use cudarc::driver::{CudaContext, CudaModule, LaunchConfig, PushKernelArg};
use cudarc::nvrtc::{Ptx, result, sys};
use skc_codegen::Sources;
use skc_cuda::Program;

use super::first_build::{declared, sum_of_sizes, sum_on_host};
use crate::options::{Options, Size};
use crate::structs::{self, HOST_TYPEDEFS, Struct};
use crate::table::{Table, Target};
use crate::{derived, timing};

type Build<'a> = &'a dyn Fn(&str) -> Result<Arc<CudaModule>>;

pub fn run(options: &Options, table: &Table, context: &Arc<CudaContext>) -> Result<()> {
    for (size, count, repeats) in options.cases([(10, 21), (50, 21), (500, 11)]) {
        let structs = structs::generate(count);
        let by_hand = [HOST_TYPEDEFS, &structs::c(&structs)].concat();
        let ours: Build = &|kernel| {
            let header = derived::header(count).with_module(declared::MODULE);
            let sources = Sources::new().header(&header).source("sizes.cu", kernel);
            Ok(Program::build(context, &sources)?.module().clone())
        };
        let theirs: Build = &|kernel| build_raw(context, [&by_hand, kernel].concat());
        let samples = timing::interleave(
            repeats,
            [&mut || time(context, &structs, ours), &mut || time(context, &structs, theirs)],
        )?;
        let target = (size == Size::Usual).then_some(Target::Faster(0.85));
        table.compare(&format!("{count} structs"), "hand-written C", samples.each_ref(), target);
    }
    Ok(())
}

fn time(context: &Arc<CudaContext>, structs: &[Struct], build: Build) -> Result<f64> {
    let (sum, salt) = (sum_of_sizes(structs), fastrand::u32(..1 << 30));
    let kernel = format!(
        "extern \"C\" __global__ void sizes(unsigned* out, unsigned factor) {{ *out = factor * ({sum}) + {salt}; }}\n"
    );
    let (seconds, function) = timing::once(|| Ok(build(&kernel)?.load_function("sizes")?))?;

    let stream = context.default_stream();
    let mut out = stream.alloc_zeros::<u32>(1)?;
    let config = LaunchConfig { block_dim: (1, 1, 1), ..LaunchConfig::for_num_elems(1) };
    // SAFETY: one thread writes the slice's one word.
    unsafe { stream.launch_builder(&function).arg(&mut out).arg(&1u32).launch(config) }?;
    let found = (stream.clone_dtoh(&out)?[0] - salt) as usize;
    ensure!(found == sum_on_host(structs), "the kernel's structs have other sizes");
    Ok(seconds)
}

/// cudarc's safe layer gives only PTX, which the driver would then have to compile.
fn build_raw(context: &Arc<CudaContext>, source: String) -> Result<Arc<CudaModule>> {
    let (source, (major, minor)) = (CString::new(source)?, context.compute_capability()?);
    let (program, mut size) = (result::create_program(&source, None)?, 0);
    // SAFETY: the program is live until the last call, and the vector has the size that it gives.
    let cubin = unsafe {
        result::compile_program(program, &[format!("-arch=sm_{major}{minor}")])?;
        sys::nvrtcGetCUBINSize(program, &mut size).result()?;
        let mut cubin = vec![0u8; size];
        sys::nvrtcGetCUBIN(program, cubin.as_mut_ptr().cast()).result()?;
        result::destroy_program(program)?;
        cubin
    };
    Ok(context.load_module(Ptx::from_binary(cubin))?)
}
