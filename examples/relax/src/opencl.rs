//! The steps through OpenCL.

use std::mem;

use skc_kernels::{Buffer, Device, Error, Program, Sources};

use crate::problem::{LEN, Problem, STEPS};
use crate::shared::chain::{self, Atom};

pub fn solve(device: &Device, common: Sources, problem: &Problem) -> Result<Vec<Atom>, Error> {
    let sources = common.source("relax.cl", include_str!("../kernels/relax.cl"));
    let program = Program::builder(device).sources(sources).build()?;

    let mut atoms = Buffer::from_slice(device, &problem.atoms)?;
    let mut next = Buffer::zeroed(device, atoms.len())?;
    let weights = Buffer::from_slice(device, &problem.weights)?;
    for step in 0..STEPS {
        let call = match Problem::is_weighted(step) {
            true => chain::relax(&mut next, &atoms, Some(&weights), LEN),
            false => chain::relax(&mut next, &atoms, None, LEN),
        };
        // SAFETY: each buffer has `LEN` elements, and a pinned atom looks at no neighbour.
        unsafe { program.launch(LEN, call) }?;
        mem::swap(&mut atoms, &mut next);
    }
    atoms.to_vec()
}
