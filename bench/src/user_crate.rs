//! A user's crate of shared structs, which prints their header.

use anyhow::Result;

use crate::project::{self, LIKE_A_REGISTRY, Project};
use crate::structs::{self, Struct};
use crate::{layout, timing, tools};

pub const PEER: &str = "cbindgen + bytemuck";

/// How the crate gets its header.
#[derive(Clone, Copy, Debug)]
pub enum Route {
    RunTime,
    BuildScript,
    Cbindgen,
}

const RUN_TIME_MAIN: &str = r#"
fn main() -> Result<(), skc_codegen::Error> {
    let header = skc_codegen::Header::new("structs.h").with_module(shared::structs::MODULE);
    Ok(print!("{}", header.render()?))
}"#;

const SKC_BUILD: &str = r#"
#[allow(dead_code)]
#[path = "src/shared.rs"]
mod shared;
fn main() -> Result<(), skc_codegen::Error> {
    skc_codegen::Header::new("structs.h").with_module(shared::structs::MODULE).write_to_out_dir()
}"#;

const SKC_MAIN: &str = r#"
fn main() { print!("{}", skc_types::include_header!("structs.h", shared::structs::MODULE)); }"#;

/// Giving cbindgen the one file, and not the crate, spares it a run of `cargo metadata`.
const CBINDGEN_BUILD: &str = r#"
fn main() {
    println!("cargo::rerun-if-changed=src/shared.rs");
    let mut config = cbindgen::Config { language: cbindgen::Language::C, ..Default::default() };
    config.export.include = (0..COUNT).map(|index| format!("S{index}")).collect();
    let bindings = cbindgen::Builder::new().with_config(config).with_src("src/shared.rs").generate();
    bindings.unwrap().write_to_file(std::env::var("OUT_DIR").unwrap() + "/structs.h");
}"#;

const CBINDGEN_MAIN: &str = r#"
fn main() { print!("{}", include_str!(concat!(env!("OUT_DIR"), "/structs.h"))); }"#;

const CBINDGEN_TABLES: &str = r#"
[dependencies]
bytemuck = { version = "1", features = ["derive"] }
[build-dependencies]
cbindgen = { version = "0.29", default-features = false }
"#;

pub struct UserCrate {
    project: Project,
    route: Route,
}

impl UserCrate {
    /// Writes the crate and downloads its dependencies.
    pub fn new(route: Route, structs: &[Struct]) -> Result<Self> {
        let (types, codegen) = (project::skc_types(), project::skc_codegen());
        let (tables, main, build) = match route {
            Route::RunTime => (format!("[dependencies]\n{types}{codegen}"), RUN_TIME_MAIN, None),
            Route::BuildScript => {
                let tables =
                    format!("[dependencies]\n{types}[build-dependencies]\n{types}{codegen}");
                (tables, SKC_MAIN, Some(SKC_BUILD.into()))
            }
            Route::Cbindgen => {
                let build = CBINDGEN_BUILD.replace("COUNT", &structs.len().to_string());
                (CBINDGEN_TABLES.into(), CBINDGEN_MAIN, Some(build))
            }
        };
        let project = Project::single(&format!("{route:?}"), &(tables + LIKE_A_REGISTRY))?;
        project.write("src/main.rs", &format!("#[allow(dead_code)]\nmod shared;{main}"))?;
        if let Some(build) = build {
            project.write("build.rs", &build)?;
        }
        project.cargo("fetch", "")?;
        Ok(Self { project, route })
    }

    pub fn clean(&self) -> Result<&Self> {
        self.project.cargo("clean", "").map(|()| self)
    }

    /// The seconds from saving these structs to having their header: a dev build, and a run.
    pub fn time(&self, structs: &[Struct]) -> Result<f64> {
        let source = match self.route {
            Route::Cbindgen => structs::rust(structs, "bytemuck::Pod, bytemuck::Zeroable"),
            // `pod` implements the two traits that the peer derives.
            Route::RunTime | Route::BuildScript => structs::skc_module("structs", structs)
                .replace("#[repr(C)]\n", "#[repr(C)]\n#[skc(pod)]\n"),
        };
        self.project.write("src/shared.rs", &source)?;
        let (seconds, header) = timing::once(|| {
            self.project.cargo("build", "--offline")?;
            tools::output(&mut self.project.program("app"))
        })?;
        layout::check(&header, structs).map(|()| seconds)
    }
}
