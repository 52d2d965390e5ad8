//! The chain, and what the CPU makes of it.

use skc_types::prelude::*;

use crate::shared::chain::{Atom, Kind, STIFFNESS};

pub const LEN: u32 = 10_001;
pub const STEPS: usize = 200;

/// The last bits differ where a device fuses a multiplication with an addition.
const TOLERANCE: f32 = 1e-4;

pub struct Problem {
    /// There are `LEN`, and the first and the last are pinned.
    pub atoms: Vec<Atom>,
    /// One for each atom.
    pub weights: Vec<f32>,
}

impl Problem {
    /// A zigzag with every hundredth atom pinned.
    pub fn new() -> Self {
        let atom = |index: u32| Atom {
            kind: if index.is_multiple_of(100) { Kind::Pinned } else { Kind::Free },
            position: skc_float2::new(index as f32 / LEN as f32, (index % 7) as f32 / 7.0),
        };
        let weight = |index: u32| (index % 5) as f32 * 0.001;
        Self { atoms: (0..LEN).map(atom).collect(), weights: (0..LEN).map(weight).collect() }
    }

    /// The weights pull only in the second half of the steps.
    pub fn is_weighted(step: usize) -> bool {
        step >= STEPS / 2
    }

    pub fn solve(&self) -> Vec<Atom> {
        let mut atoms = self.atoms.clone();
        for step in 0..STEPS {
            let old = atoms.clone();
            for (i, atom) in atoms.iter_mut().enumerate().filter(|(_, it)| it.kind == Kind::Free) {
                let middle = (old[i - 1].position + old[i + 1].position) / 2.0;
                atom.position += (middle - atom.position) * STIFFNESS;
                atom.position.y -= if Self::is_weighted(step) { self.weights[i] } else { 0.0 };
            }
        }
        atoms
    }
}

/// The index of the first atom that is not where it should be.
pub fn first_difference(atoms: &[Atom], expected: &[Atom]) -> Option<usize> {
    let agrees = |atom: &Atom, expected: &Atom| {
        let error = atom.position - expected.position;
        atom.kind == expected.kind && error.x.abs() < TOLERANCE && error.y.abs() < TOLERANCE
    };
    (0..expected.len()).find(|&i| !atoms.get(i).is_some_and(|atom| agrees(atom, &expected[i])))
}
