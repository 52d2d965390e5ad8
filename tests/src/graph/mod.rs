//! Seeded random type graphs, in every form that the derive has.
//!
//! `SKC_GRAPH_TYPES` (300) and `SKC_GRAPH_SEED` (1) choose them when this crate is built.

#![allow(clippy::all)]

use skc_codegen::Header;
use skc_types::__private::Type;
use skc_types::Module;

/// Up to 100 types that refer to each other, and some constants of those types.
pub struct Graph {
    pub module: Module,
    /// Where rustc itself puts the fields of each struct, union and enum.
    pub offsets: fn() -> Vec<(&'static Type, Vec<usize>)>,
}

impl Graph {
    pub fn header(&self) -> Header {
        Header::new("graph.h").with_module(self.module)
    }
}

include!(concat!(env!("OUT_DIR"), "/graphs.rs"));
