//! Compares a search with a selection from all the distances.

use crate::cpu::squared_distance;
use crate::problem::Problem;
use crate::shared::knn::{Neighbour, REAL_EPSILON, Real};

/// The relative error allowed in a squared distance: each axis can add a rounding on either side.
pub fn tolerance(problem: &Problem) -> Real {
    (problem.parameters().dimensions + 2) as Real * REAL_EPSILON
}

/// The largest relative error, if all are within the tolerance.
///
/// Rounding can swap two points that are almost as near, so this compares distances, not indices.
pub fn largest_error(problem: &Problem, found: &[Neighbour]) -> Result<Real, String> {
    let (k, tolerance) = (problem.k(), tolerance(problem));
    let mut worst: Real = 0.0;
    for (number, (query, nearest)) in problem.queries().zip(found.chunks_exact(k)).enumerate() {
        let all: Vec<Real> = problem.points().map(|point| squared_distance(point, query)).collect();
        let mut smallest = all.clone();
        smallest.select_nth_unstable_by(k - 1, Real::total_cmp);
        smallest[..k].sort_by(Real::total_cmp);

        for (rank, (neighbour, &expected)) in nearest.iter().zip(&smallest).enumerate() {
            let wrong = |why: &str| format!("query {number}, rank {rank}: {neighbour:?} {why}");
            let &actual = all.get(neighbour.index as usize).ok_or_else(|| wrong("is no point"))?;
            if nearest[..rank].iter().any(|nearer| nearer.index == neighbour.index) {
                return Err(wrong("is listed twice"));
            }
            for distance in [neighbour.squared_distance, actual] {
                let error = (distance - expected).abs() / expected.max(Real::MIN_POSITIVE);
                if error.is_nan() || error > tolerance {
                    let why = format!("is at {actual}; expected {expected} within {tolerance:.1e}");
                    return Err(wrong(&why));
                }
                worst = worst.max(error);
            }
        }
    }
    Ok(worst)
}
