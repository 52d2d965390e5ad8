//! `skc import`: from OpenCL C to one `#[module]`.
//!
//! [`text`] and [`read`] build the [`model`], the first from tokens and the second with clang.
//! [`statements`] and [`settings`] find what each definition is tied to, and [`admit`] leaves out
//! what cannot move. [`naming`] chooses Rust names, [`emit`] writes the module, and [`patch`] the
//! changes to the C. [`report`] and [`next_steps`] tell the user.

#![expect(non_upper_case_globals, reason = "patterns name the constants of libclang")]

mod admit;
mod case;
mod clang;
mod emit;
mod formula;
mod model;
mod naming;
mod next_steps;
mod output;
mod patch;
mod read;
mod report;
mod settings;
mod statements;
mod text;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::{env, panic, thread};

use skc_codegen::__private::is_generated;

use self::admit::Uses;
use self::case::Case;
use self::next_steps::Written;
use self::patch::Port;
use self::read::Definitions;
use self::settings::Settings;
use self::text::{File, Text};
use crate::Result;

/// Clang recurses once for each operator of an expression, and for each `else if`.
const STACK_BYTES: usize = 256 << 20;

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
    /// Write a diff that removes the moved definitions from the C, and includes the header
    #[arg(long, value_name = "FILE")]
    patch: Option<PathBuf>,
    /// Replace the files of -o and --patch, even if they hold something else
    #[arg(long)]
    force: bool,
    /// Leave in C whatever depends on this macro, so that every setting of it still builds
    #[arg(long, value_name = "NAME")]
    varies: Vec<String>,
}

impl Import {
    pub(crate) fn run(&self) -> Result<()> {
        // SAFETY: no other thread runs yet. It keeps libclang from parsing on a smaller stack.
        unsafe { env::set_var("LIBCLANG_NOTHREADS", "1") };
        thread::scope(|scope| {
            let import = thread::Builder::new()
                .stack_size(STACK_BYTES)
                .spawn_scoped(scope, || self.import())?;
            import.join().unwrap_or_else(|cause| panic::resume_unwind(cause))
        })
    }

    fn import(&self) -> Result<()> {
        self.check_paths()?;
        let program = self.input.program()?;
        let checked = program.check(&self.module_name())?;
        let files = read::files(&checked);
        let text = Text::new(&files, &self.input.defines);
        self.check_program(&text)?;
        let Definitions { mut items, declarations, variable_uses } =
            read::read(&program, checked, &text)?;

        let paths =
            Vec::from_iter(files.iter().map(|it| patch::relative_path(it.source.name.as_ref())));
        let can_patch =
            Vec::from_iter(paths.iter().map(|path| path.is_some() || self.patch.is_none()));
        let statements = statements::statements(&text, declarations);
        let settings = Settings::new(&text, &items, &statements, &self.varies, &can_patch);
        let uses = Uses { text: &text, variables: &variable_uses, can_patch: &can_patch };
        admit::admit(&mut items, &uses, &statements, &settings);
        naming::name(&mut items, &text.usage);

        let name = self.module_name();
        let module = emit::module(&name, &items)?;
        let (mut report, header) = (report::report(&items), &header_name(&name, &files));
        let mut outputs = Vec::from_iter(self.output.iter().map(|path| (path, module.as_bytes())));
        let diff;
        if let Some(path) = &self.patch {
            let port = Port {
                text: &text,
                items: &items,
                statements: &statements,
                settings: &settings,
                header,
            };
            diff = port.diff(&paths);
            outputs.push((path, &diff.text));
            let written = Written {
                patch: (!diff.text.is_empty()).then_some(path),
                patched: &diff.paths,
                output: self.output.as_deref(),
                module: &name,
                header,
                counts_lines: text.usage.first_use.contains_key("__LINE__"),
            };
            report += &written.next_steps();
        }
        self.write(&outputs)?;
        if self.output.is_none() {
            io::stdout().write_all(module.as_bytes())?;
        }
        Ok(io::stderr().write_all(report.as_bytes())?)
    }

    /// Writes none of the files unless it may write them all.
    fn write(&self, outputs: &[(&PathBuf, &[u8])]) -> Result<()> {
        if !self.force {
            outputs.iter().try_for_each(|(path, text)| output::check_unchanged(path, text))?;
        }
        outputs.iter().try_for_each(|(path, text)| output::write(path, text))
    }

    fn check_program(&self, text: &Text<'_>) -> Result<()> {
        let is_unknown = |name: &&String| {
            !text.usage.first_use.contains_key(name.as_str()) && text.usage.lines(name).is_empty()
        };
        if let Some(name) = self.varies.iter().find(is_unknown) {
            return Err(format!("--varies names `{name}`, which the program never uses").into());
        }
        let mut sources = text.outline.files.iter().map(|file| &file.source);
        if self.patch.is_some()
            && let Some(header) =
                sources.find(|it| is_generated(&String::from_utf8_lossy(&it.bytes)))
        {
            return Err(format!("skc generated {}. {}", header.name, read::PORTED).into());
        }
        Ok(())
    }

    fn check_paths(&self) -> Result<()> {
        self.output.iter().try_for_each(|path| output::check(path, &["rs"]))?;
        let Some(patch) = &self.patch else { return Ok(()) };
        if self.output.as_ref() == Some(patch) {
            return Err("the module and the patch need a file each".into());
        }
        let is_outside = |file: &&PathBuf| file.is_file() && patch::relative_path(file).is_none();
        if let Some(file) = self.input.files().iter().find(is_outside) {
            let remedy = "run the command in a folder that holds all the sources";
            return Err(
                format!("a patch cannot reach {} from here; {remedy}", file.display()).into()
            );
        }
        output::check(patch, &["diff", "patch"])
    }

    fn module_name(&self) -> String {
        self.module.clone().unwrap_or_else(|| {
            let stem = self.input.files()[0].file_stem().unwrap_or_default().to_string_lossy();
            module_name(&Case::Value.apply(&stem)).unwrap_or_else(|_| "shared".into())
        })
    }
}

/// The module's name, unless the program has a header of that name already.
fn header_name(module: &str, files: &[File]) -> String {
    let names =
        Vec::from_iter(files.iter().filter_map(|it| Path::new(&it.source.name).file_name()));
    let mut stem = module.to_owned();
    while names.iter().any(|name| name.eq_ignore_ascii_case(format!("{stem}.h"))) {
        stem += "_skc";
    }
    stem + ".h"
}

fn is_module_name(name: &str) -> bool {
    // A module of one of these names would hide a crate that the generated code needs.
    let hides_a_crate = ["core", "skc_types"].contains(&name);
    Case::Value.apply(name) == name && case::is_possible(name) && !hides_a_crate
}

fn module_name(name: &str) -> Result<String, &'static str> {
    if is_module_name(name) {
        Ok(name.to_owned())
    } else {
        Err("a module needs a free Rust name in lower case, such as `my_types`")
    }
}
