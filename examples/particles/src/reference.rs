//! What the kernel should compute, on the CPU.

use skc_types::prelude::*;

use crate::shared::sim::{Field, Kind, Particle, SOFTENING};

pub fn advance(particle: &mut Particle, field: &Field, dt: f32) {
    let mut pull = skc_float3::splat(0.0);
    for attractor in &field.attractors {
        let towards = attractor.position - particle.position;
        let squared = squared_length(towards) + SOFTENING;
        pull += towards * (attractor.strength / (squared * squared.sqrt()));
    }
    if particle.kind == Kind::Repelled {
        pull *= -1.0;
    }

    particle.velocity += (field.gravity + pull) * dt;
    particle.position += particle.velocity * dt;
    particle.age += 1;
}

/// How far apart two particles are, in position and velocity together.
pub fn distance(a: &Particle, b: &Particle) -> f32 {
    (squared_length(a.position - b.position) + squared_length(a.velocity - b.velocity)).sqrt()
}

fn squared_length(vector: skc_float3) -> f32 {
    (vector * vector).to_array().iter().sum()
}
