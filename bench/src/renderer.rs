//! A program that renders one header of many types, which are derived in several crates.
//!
//! Those crates are not optimised, hold only data, and stay built until `skc-types` or its macros
//! change. `skc-codegen` and what it calls are built as for a release.

use std::fs;

use anyhow::Result;

use crate::project::{self, Project};
use crate::table::Table;
use crate::{memory, tools};

const WORKSPACE: &str = r#"
[workspace]
resolver = "3"
members = ["crates/*"]

[profile.dev]
debug = false
incremental = false

[profile.dev.package."*"]
opt-level = 3
debug-assertions = false
overflow-checks = false
"#;

const MAIN: &str = r#"
use skc_codegen::Header;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let start = std::time::Instant::now();
    let text = MODULES.iter().copied().fold(Header::new("all.h"), Header::with_module).render()?;
    println!("{}", start.elapsed().as_secs_f64());
    print!("{}", std::fs::read_to_string("/proc/self/status")?);
    Ok(std::fs::write(std::env::args_os().nth(1).unwrap(), text)?)
}
"#;

/// Time is linear if a type costs at most so many times as much in the largest case as in the least.
const MAX_GROWTH: f64 = 1.5;

pub struct Renderer {
    project: Project,
    name: String,
    /// The most resident bytes of any run.
    pub peak_memory: usize,
}

impl Renderer {
    /// Each of `parts` is the source of a crate that has a `MODULE` at its root.
    pub fn build(workspace: &str, parts: &[String]) -> Result<Self> {
        let project = Project::new(workspace, WORKSPACE)?;
        let add = |name: &str, dependencies: &str, file: &str, source: &str| {
            let (package, types) = (project::package(name), project::skc_types());
            let manifest = format!("{package}[dependencies]\n{types}{dependencies}");
            project.write(&format!("crates/{name}/Cargo.toml"), &manifest)?;
            project.write(&format!("crates/{name}/src/{file}"), source)
        };
        let (mut dependencies, mut modules) = (project::skc_codegen(), String::new());
        for (index, source) in parts.iter().enumerate() {
            add(&format!("part{index}"), "", "lib.rs", source)?;
            dependencies += &format!("part{index}.path = \"../part{index}\"\n");
            modules += &format!("part{index}::MODULE, ");
        }
        let name = format!("render{}", parts.len());
        let main = format!("{MAIN}const MODULES: &[skc_types::Module] = &[{modules}];\n");
        add(&name, &dependencies, "main.rs", &main)?;
        project.cargo("build", &format!("--package {name}"))?;
        Ok(Self { project, name, peak_memory: 0 })
    }

    /// The seconds of the first render in a new process.
    pub fn time(&mut self) -> Result<f64> {
        let header = self.project.path("all.h");
        let (seconds, status) = tools::self_timed(self.project.program(&self.name).arg(header))?;
        self.peak_memory = self.peak_memory.max(memory::status_bytes(&status, "VmHWM:")?);
        Ok(seconds)
    }

    /// What the last run rendered.
    pub fn header(&self) -> Result<String> {
        Ok(fs::read_to_string(self.project.path("all.h"))?)
    }
}

/// Says whether time is linear, given the counts of types that were rendered and their seconds.
pub fn report_scaling(table: &Table, medians: &[(usize, f64)]) {
    if let [(few, short), .., (many, long)] = *medians {
        let growth = (long / many as f64) / (short / few as f64);
        let case = format!("time for each type, at {many} over that at {few}");
        let limit = format!("≤ {MAX_GROWTH}");
        table.figure(&case, &format!("{growth:.2}"), Some((&limit, growth <= MAX_GROWTH)));
    }
}
