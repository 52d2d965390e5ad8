//! From the command line to a program that clang has accepted.

use std::ffi::{CString, OsStr};
use std::fs;
use std::io::Read;
use std::path::PathBuf;

use crate::Result;
use crate::import::clang::{Bodies, Library, Unit};
use crate::import::text::{BuildOption, check_limits};

/// The most C errors to show.
const MAX_ERRORS: usize = 20;

/// What to do about a program that includes a generated header.
pub(crate) const PORTED: &str = "If the program is ported already, take the patch back with \
    `git apply -R`, and then import it again.";

/// What to read, and how.
#[derive(clap::Args)]
pub(crate) struct Input {
    /// OpenCL C files (.h or .cl), read in order as one program
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Define a macro, as the program's build options do
    #[arg(short = 'D', value_name = "NAME[=VALUE]")]
    pub(crate) defines: Vec<BuildOption>,
    /// Search this folder for included files
    #[arg(short = 'I', value_name = "DIR")]
    folders: Vec<PathBuf>,
    /// Include this file first. It is searched for as an #include is
    #[arg(long = "include", value_name = "FILE")]
    includes: Vec<PathBuf>,
    /// The version of OpenCL C
    #[arg(long, default_value = "CL1.2", value_parser = ["CL1.1", "CL1.2", "CL2.0", "CL3.0"])]
    std: String,
    /// Do not check the bodies of functions, which may use a vendor's built-ins
    #[arg(long)]
    skip_bodies: bool,
}

/// A file that includes the input, and the arguments to parse it with.
pub(crate) struct Program {
    library: Library,
    text: Vec<u8>,
    arguments: Vec<CString>,
    bodies: Bodies,
}

impl Input {
    pub(crate) fn files(&self) -> &[PathBuf] {
        &self.files
    }

    pub(crate) fn program(&self) -> Result<Program> {
        for path in &self.files {
            // Opening a folder succeeds, and reading it does not.
            fs::File::open(path)
                .and_then(|mut file| file.read(&mut []))
                .map_err(|cause| format!("cannot read {}: {cause}", path.display()))?;
        }
        let mut text = include_bytes!("preamble.h").to_vec();
        for path in self.includes.iter().chain(&self.files) {
            let name = path.as_os_str().as_encoded_bytes();
            if name.iter().any(|byte| b"\"\n\r".contains(byte)) {
                let reason = "C cannot include a path with a quote or a line break";
                return Err(format!("cannot read {}: {reason}", path.display()).into());
            }
            text.extend([b"#include \"", name, b"\"\n"].concat());
        }

        check_limits(self.includes.iter().chain(&self.files), &self.folders, &self.defines)?;

        let library = Library::load()?;
        // SPIR is the target whose vectors are aligned as the specification says.
        let std = format!("-cl-std={}", self.std);
        // Drivers define this, and clang does not. A `-D` of the user's comes later, and wins.
        let version = format!("-D__OPENCL_VERSION__={}0", self.std[2..].replace('.', ""));
        let fixed = [
            "-x",
            "cl",
            "-target",
            "spir64",
            &std,
            &version,
            "-ferror-limit=0",
            "-fno-spell-checking",
        ];
        let header =
            ["-Xclang", "-finclude-default-header", "-Xclang", "-fdeclare-opencl-builtins"];
        let arguments = (fixed.into_iter().chain(header).map(OsStr::new))
            .chain(["-isystem".as_ref(), library.headers.as_ref()])
            .chain(self.defines.iter().flat_map(|define| ["-D".as_ref(), define.argument.as_ref()]))
            .chain(self.folders.iter().flat_map(|folder| ["-I".as_ref(), folder.as_ref()]))
            .map(|argument| CString::new(argument.as_encoded_bytes()))
            .collect::<Result<_, _>>()?;
        let bodies = if self.skip_bodies { Bodies::Skip } else { Bodies::Parse };
        Ok(Program { library, text, arguments, bodies })
    }
}

impl Program {
    /// Parses the program with more text at its end.
    pub(super) fn parse(&self, more: &[u8], bodies: Bodies) -> Result<Unit> {
        Unit::parse(&self.library, &[&self.text, more].concat(), &self.arguments, bodies)
    }

    /// Parses the program as it is, and fails with its errors. `module` is what the import will make.
    pub(crate) fn check(&self, module: &str) -> Result<Unit> {
        let unit = self.parse(b"", self.bodies)?;
        let mut errors: Vec<_> = (unit.errors())
            .map(|error| match error.position.filter(|at| at.file != unit.main_file()) {
                Some(at) => format!("{}:{}: {}", at.file.name(), at.line, error.message),
                None => error.message,
            })
            .collect();
        if errors.is_empty() {
            return Ok(unit);
        }
        if let more @ 1.. = errors.len().saturating_sub(MAX_ERRORS) {
            errors.truncate(MAX_ERRORS);
            errors.push(format!("and {more} more"));
        }
        let hint = if errors[0].ends_with(&format!("'{module}.h' file not found")) {
            PORTED
        } else {
            "If the program is built with options, pass the same -D and -I here."
        };
        Err(format!("clang does not accept the input\n{}\n{hint}", errors.join("\n")).into())
    }
}
