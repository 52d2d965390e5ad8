//! How `Header::render` scales on the tests' random graphs, which have every form of type.

use anyhow::{Result, ensure};

use crate::options::Options;
use crate::renderer::{self, Renderer};
use crate::structs::SEED;
use crate::table::{self, Table};
use crate::{layout, timing};

#[path = "../../../tests/src/graph/generator.rs"]
mod generator;

const GRAPH: usize = 100;

pub fn run(options: &Options, table: &Table) -> Result<()> {
    let mut medians = Vec::new();
    for (_, count, repeats) in options.cases([(100, 15), (1000, 15), (10_000, 7)]) {
        let graphs = 0..count / GRAPH;
        let mut ours = Renderer::build("forms", &Vec::from_iter(graphs.clone().map(part)))?;
        let [samples] = timing::interleave(repeats, [&mut || ours.time()])?;

        let header = ours.header()?;
        layout::compile(&header)?;
        for graph in graphs {
            ensure!(header.contains(&format!("T{graph}N")), "the header lacks graph {graph}");
        }
        table.figure(&format!("{count} types"), &table::time(&samples), None);
        medians.push((count, samples.median()));
    }
    renderer::report_scaling(table, &medians);
    Ok(())
}

/// The crate of one graph. Its `T7` becomes `T{graph}N7`, so that graphs can share a header.
fn part(graph: usize) -> String {
    let mut source = generator::graphs(SEED + graph as u64, GRAPH);
    for digit in 0..10 {
        source = source.replace(&format!("T{digit}"), &format!("T\0{digit}"));
    }
    format!(
        "#![allow(warnings)]\npub use generated::graph0::MODULE;\nmod generated {{\n\
         pub struct Graph {{ module: skc_types::Module, offsets: fn() -> Offsets }}\n\
         type Offsets = Vec<(&'static skc_types::__private::Type, Vec<usize>)>;\n{}}}\n",
        source.replace('\0', &format!("{graph}N")),
    )
}
