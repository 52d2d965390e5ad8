//! Kernels of a dozen transcendental steps each. The build script uses this file too.

pub const COUNTS: [usize; 3] = [1, 10, 60];
const STEPS: usize = 12;

/// The declarations of `step0`, `step1` and so on, as the module `steps{count}`.
pub fn skc_module(count: usize) -> String {
    let declare =
        |index| format!("pub fn step{index}(out: &mut [f32], input: &[f32], scale: f32);\n");
    let declarations = String::from_iter((0..count).map(declare));
    format!(
        "#[skc_types::module]\npub mod steps{count} {{ extern \"OpenCL\" {{\n{declarations}}} }}\n"
    )
}

/// Their definitions.
pub fn c(count: usize) -> String {
    let mut text = String::new();
    for index in 0..count {
        text += &format!(
            "kernel void step{index}(global float* out, global const float* input, float scale) {{\n"
        );
        text += "    float x = input[get_global_id(0)] * scale;\n";
        for step in 0..STEPS {
            text += &format!(
                "    x = sin(x + {index}.0f) * 0.25f + cos(x + {step}.0f) * 0.25f + exp(-x * x) * 0.25f;\n"
            );
        }
        text += "    out[get_global_id(0)] = x;\n}\n";
    }
    text
}

/// What a kernel makes of an input that is already scaled.
pub fn on_host(index: usize, x: f32) -> f32 {
    (0..STEPS).fold(x, |x, step| {
        ((x + index as f32).sin() + (x + step as f32).cos() + (-x * x).exp()) * 0.25
    })
}
