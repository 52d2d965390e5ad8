//! The same steps through CUDA.

use std::mem;
use std::sync::Arc;

use cudarc::driver::{CudaContext, LaunchConfig};
use skc_cuda::{Error, Program, Sources, Transfers};

use crate::problem::{LEN, Problem, STEPS};
use crate::shared::chain::{self, Atom};

pub fn solve(
    context: &Arc<CudaContext>,
    common: Sources,
    problem: &Problem,
) -> Result<Vec<Atom>, Error> {
    let sources = common.source("relax.cu", include_str!("../kernels/relax.cu"));
    let program = Program::build(context, &sources)?;

    let stream = context.default_stream();
    let mut atoms = stream.upload(&problem.atoms)?;
    let mut next = stream.zeroed(atoms.len())?;
    let weights = stream.upload(&problem.weights)?;
    for step in 0..STEPS {
        let call = match Problem::is_weighted(step) {
            true => chain::relax(&mut next, &atoms, Some(&weights), LEN),
            false => chain::relax(&mut next, &atoms, None, LEN),
        };
        // SAFETY: each slice has `LEN` elements, and a pinned atom looks at no neighbour.
        unsafe { program.launch(&stream, LaunchConfig::for_num_elems(LEN), call) }?;
        mem::swap(&mut atoms, &mut next);
    }
    stream.download(&atoms)
}
