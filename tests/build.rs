//! Writes the random type graphs of `skc_tests::graph`.

#[path = "src/graph/generator.rs"]
mod generator;

use std::path::Path;
use std::{env, fs};

fn setting(name: &str, default: u64) -> u64 {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).map_or(default, |value| {
        value.parse().unwrap_or_else(|_| panic!("{name} must be a number"))
    })
}

fn main() {
    let source =
        generator::graphs(setting("SKC_GRAPH_SEED", 1), setting("SKC_GRAPH_TYPES", 300) as usize);
    fs::write(Path::new(&env::var_os("OUT_DIR").unwrap()).join("graphs.rs"), source).unwrap();
}
