//! The points and the queries.

use std::slice::ChunksExact;

use crate::shared::knn::{MAX_K, Parameters, Real};

/// Keeps each array of coordinates or of neighbours within a gigabyte.
const MAX_ELEMENTS: u64 = 1 << 26;

/// A search whose parameters agree with its arrays, as the kernel relies on.
pub struct Problem {
    parameters: Parameters,
    points: Vec<Real>,
    queries: Vec<Real>,
}

impl Problem {
    /// Scatters points and queries over the unit cube, in the same way on every run.
    pub fn random(parameters: Parameters, queries: u32) -> Result<Self, String> {
        let Parameters { points, dimensions, k } = parameters;
        let elements = |rows: u32, columns: u32, what: &str| {
            let len = u64::from(rows) * u64::from(columns);
            if !(1..=MAX_ELEMENTS).contains(&len) {
                return Err(format!("{what} is {len}, but must be from 1 to {MAX_ELEMENTS}"));
            }
            Ok(len as usize)
        };
        let points_len = elements(points, dimensions, "--points times --dimensions")?;
        let queries_len = elements(queries, dimensions, "--queries times --dimensions")?;
        let most = points.min(MAX_K as u32);
        if !(1..=most).contains(&k) {
            return Err(format!("-k is {k}, but with {points} points it must be from 1 to {most}"));
        }
        elements(queries, k, "--queries times -k")?;

        let mut state = 1_u64;
        let mut uniform = std::iter::repeat_with(|| {
            state = state.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
            state as Real / u64::MAX as Real
        });
        let points = uniform.by_ref().take(points_len).collect();
        Ok(Self { parameters, points, queries: uniform.take(queries_len).collect() })
    }

    pub fn parameters(&self) -> Parameters {
        self.parameters
    }

    pub fn k(&self) -> usize {
        self.parameters.k as usize
    }

    /// The coordinates of all the points, then of all the queries.
    pub fn coordinates(&self) -> (&[Real], &[Real]) {
        (&self.points, &self.queries)
    }

    pub fn points(&self) -> ChunksExact<'_, Real> {
        self.points.chunks_exact(self.parameters.dimensions as usize)
    }

    pub fn queries(&self) -> ChunksExact<'_, Real> {
        self.queries.chunks_exact(self.parameters.dimensions as usize)
    }
}
