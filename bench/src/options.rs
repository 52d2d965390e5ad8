//! The command line.

use std::num::NonZeroUsize;

use anyhow::{Context, Result, bail, ensure};

use crate::rows::{ROWS, Row};

const USAGE: &str = "\
usage: bench/run [ROW...] [--sizes small,usual,large] [--repeats N] [--quick]

Runs the rows (by default all) beside their peers, and prints a Markdown table. A wrong result
fails the run, and a missed target does not. --quick is --sizes usual.

SKC_DEVICE picks the device. The row name `device` stands for those marked *, which need nothing
but a driver: copy bench/target/release/skc-bench to another machine, and run it there.
The rows for CUDA run only when they are named. The name `cuda` stands for all of them.
";

/// An input's size. The large one is ten times the usual one.
#[derive(Clone, Copy, PartialEq)]
pub enum Size {
    Small,
    Usual,
    Large,
}

pub enum Task {
    Help,
    Measure(Vec<&'static Row>, Options),
    /// One measurement that a row wants from a new process.
    Start(Vec<String>),
}

pub struct Options {
    sizes: Vec<Size>,
    repeats: Option<NonZeroUsize>,
}

impl Options {
    pub fn has(&self, size: Size) -> bool {
        self.sizes.contains(&size)
    }

    /// The chosen ones of a small, a usual and a large case, each an input and its repeats.
    pub fn cases<T>(&self, cases: [(T, usize); 3]) -> impl Iterator<Item = (Size, T, usize)> {
        let sized = [Size::Small, Size::Usual, Size::Large].into_iter().zip(cases);
        sized
            .filter(|(size, _)| self.has(*size))
            .map(|(size, (input, repeats))| (size, input, self.repeats(repeats)))
    }

    /// The inputs of the chosen sizes, for a row whose usual size is a range.
    pub fn inputs(&self, inputs: &[(Size, usize)]) -> impl Iterator<Item = usize> {
        inputs.iter().filter(|(size, _)| self.has(*size)).map(|&(_, input)| input)
    }

    pub fn repeats(&self, default: usize) -> usize {
        self.repeats.map_or(default, usize::from)
    }
}

pub fn help() -> String {
    let rows = ROWS.iter().map(|row| {
        format!("{} {:<14}{}\n", if row.is_portable() { '*' } else { ' ' }, row.name, row.about)
    });
    format!("{USAGE}\n{}", String::from_iter(rows))
}

pub fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Task> {
    let mut options = Options { sizes: vec![Size::Small, Size::Usual, Size::Large], repeats: None };
    let mut names = Vec::new();
    while let Some(argument) = arguments.next() {
        let mut value = || arguments.next().with_context(|| format!("{argument} needs a value"));
        match &*argument {
            "-h" | "--help" => return Ok(Task::Help),
            "--start" => return Ok(Task::Start(arguments.collect())),
            "--quick" => options.sizes = vec![Size::Usual],
            "--sizes" => options.sizes = value()?.split(',').map(size).collect::<Result<_>>()?,
            "--repeats" => {
                options.repeats = Some(value()?.parse().context("--repeats must be 1 or more")?);
            }
            _ => names.push(argument),
        }
    }
    let is_named = |row: &Row, name: &str| match name {
        "device" => row.is_portable(),
        "cuda" => row.needs_cuda(),
        _ => name == row.name,
    };
    for name in &names {
        let is_known = ROWS.iter().any(|row| is_named(row, name));
        ensure!(is_known, "`{name}` is no row and no option; see --help");
    }
    let is_chosen = |row: &&Row| match &names[..] {
        [] => !row.needs_cuda(),
        names => names.iter().any(|name| is_named(row, name)),
    };
    Ok(Task::Measure(ROWS.iter().filter(is_chosen).collect(), options))
}

fn size(name: &str) -> Result<Size> {
    Ok(match name {
        "small" => Size::Small,
        "usual" => Size::Usual,
        "large" => Size::Large,
        _ => bail!("`{name}` is no size; use small, usual or large"),
    })
}
