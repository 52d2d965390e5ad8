//! What `skc-types` adds to a dev build, before any type is derived. It has no peer.

use anyhow::{Result, ensure};

use crate::options::Options;
use crate::project::{self, LIKE_A_REGISTRY, Project};
use crate::table::{self, Table};
use crate::{timing, tools};

pub fn run(options: &Options, table: &Table) -> Result<()> {
    let tables = format!("[dependencies]\n{}{LIKE_A_REGISTRY}", project::skc_types());
    let project = Project::single("types", &tables)?;
    let main = r#"fn main() { print!("{}", size_of::<skc_types::skc_float3>()); }"#;
    project.write("src/main.rs", main)?;
    project.cargo("fetch", "")?;

    let time = |cleaned| {
        project.cargo("clean", cleaned)?;
        timing::once(|| project.cargo("build", "--offline --package skc-types"))
            .map(|timed| timed.0)
    };
    let [all, alone] = timing::interleave(
        options.repeats(3),
        [&mut || time(""), &mut || time("--package skc-types")],
    )?;
    project.cargo("build", "--offline")?;
    ensure!(tools::output(&mut project.program("app"))? == "16", "the build is wrong");
    table.figure("skc-types and its dependencies", &table::time(&all), None);
    table.figure("skc-types alone", &table::time(&alone), None);
    Ok(())
}
