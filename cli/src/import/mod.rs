//! `skc import`: from OpenCL C to one `#[module]`.
//!
//! [`read`] builds the [`model`] with clang, [`admit`] leaves out what skc would refuse, [`naming`]
//! chooses Rust names, and [`emit`] writes the text. Only the first stage can fail.

#![expect(non_upper_case_globals, reason = "patterns name the constants of libclang")]

mod admit;
mod case;
mod clang;
mod emit;
mod formula;
mod model;
mod naming;
mod read;
mod report;

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use self::case::Case;
use crate::Result;

#[derive(clap::Args)]
pub(crate) struct Import {
    #[command(flatten)]
    input: read::Input,
    /// The name of the Rust module [default: that of the first file]
    #[arg(long, value_name = "NAME", value_parser = module_name)]
    module: Option<String>,
    /// Write to this file [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Import {
    pub(crate) fn run(&self) -> Result<()> {
        let mut items = read::read(&self.input)?;
        admit::admit(&mut items);
        naming::name(&mut items);

        let name = self.module.clone().unwrap_or_else(|| {
            let stem = self.input.files()[0].file_stem().unwrap_or_default().to_string_lossy();
            module_name(&Case::Value.apply(&stem)).unwrap_or_else(|_| "shared".into())
        });
        let text = emit::module(&name, &items)?;
        match &self.output {
            Some(path) => self.write(path, &text)?,
            None => io::stdout().write_all(text.as_bytes())?,
        }
        Ok(writeln!(io::stderr(), "{}", report::report(&items).join("\n"))?)
    }

    fn write(&self, path: &Path, text: &str) -> Result<()> {
        // No C file is named so, which keeps a slip of the hand from replacing one.
        if path.is_file() && path.extension().is_none_or(|extension| extension != "rs") {
            let path = path.display();
            return Err(format!("{path} exists and is not a .rs file; choose another name").into());
        }
        fs::write(path, text)
            .map_err(|cause| format!("cannot write {}: {cause}", path.display()).into())
    }
}

fn module_name(name: &str) -> Result<String, &'static str> {
    // A module of one of the last two names would hide the crate from its own attribute.
    if Case::Value.apply(name) == name
        && case::is_possible(name)
        && !["core", "skc_types"].contains(&name)
    {
        Ok(name.to_owned())
    } else {
        Err("a module needs a free Rust name in lower case, such as `my_types`")
    }
}
