//! Where the simulation starts.

use std::f32::consts::TAU;

use skc_types::prelude::*;

use crate::shared::sim::{Attractor, Field, Kind, Particle};

pub const FIELD: Field = Field {
    gravity: skc_float3::new(0.0, 0.0, -0.5),
    attractors: [
        Attractor { position: skc_float3::new(1.0, 0.0, 0.0), strength: 1.0 },
        Attractor { position: skc_float3::new(-1.0, 0.5, 0.0), strength: 2.0 },
        Attractor { position: skc_float3::new(0.0, -1.0, 1.0), strength: 0.5 },
    ],
};

/// Particles that circle along a helix. Every third is repelled.
pub fn helix(len: usize) -> Vec<Particle> {
    let particle = |index| {
        let height = index as f32 / len as f32;
        let (sin, cos) = (height * 5.0 * TAU).sin_cos();
        Particle {
            position: skc_float3::new(2.0 * cos, 2.0 * sin, height),
            velocity: skc_float3::new(-sin, cos, 0.0),
            age: 0,
            kind: if index % 3 == 0 { Kind::Repelled } else { Kind::Attracted },
        }
    };
    (0..len).map(particle).collect()
}
