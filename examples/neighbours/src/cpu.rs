//! The search on one core of the host.

use crate::problem::Problem;
use crate::shared::knn::{Neighbour, Real, VACANT};

pub fn search(problem: &Problem) -> Vec<Neighbour> {
    let mut found = vec![VACANT; problem.queries().len() * problem.k()];
    for (nearest, query) in found.chunks_exact_mut(problem.k()).zip(problem.queries()) {
        for (index, point) in (0..).zip(problem.points()) {
            let squared_distance = squared_distance(point, query);
            if squared_distance < nearest[problem.k() - 1].squared_distance {
                let rank = nearest.partition_point(|n| n.squared_distance <= squared_distance);
                nearest[rank..].rotate_right(1);
                nearest[rank] = Neighbour { squared_distance, index };
            }
        }
    }
    found
}

pub fn squared_distance(a: &[Real], b: &[Real]) -> Real {
    a.iter().zip(b).map(|(a, b)| (a - b) * (a - b)).sum()
}
