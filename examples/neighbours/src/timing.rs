//! Times by the host's clock.

use std::time::Instant;

/// Runs a step, and prints how long it took.
pub fn timed<T>(name: &str, step: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = step();
    println!("  {name:<14} {:>10.3} ms", start.elapsed().as_secs_f64() * 1e3);
    result
}
