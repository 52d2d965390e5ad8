//! Compiles a unit with clang, and reads its kernels' parameters from the result.

use std::collections::HashMap;
use std::io::{self, Write};
use std::process::{Command, Output, Stdio};
use std::{env, thread};

use super::cargo;
use crate::unit::{Spelled, Unit};
use crate::{Error, Sources};

/// OpenCL C 1.2 for a generic device, with the macros that drivers add. The output is LLVM's text,
/// with each kernel's line and parameters.
const ARGUMENTS: &str = "-x cl -cl-std=CL1.2 -target spir64 -Xclang -finclude-default-header \
    -D__OPENCL_VERSION__=300 -D__IMAGE_SUPPORT__=1 -fno-color-diagnostics \
    -O0 -gline-tables-only -cl-kernel-arg-info -S -emit-llvm -o -";

pub(crate) fn check_with_clang(sources: &Sources) -> Result<(), Error> {
    let is_build_script = env::var_os("OUT_DIR").is_some() && env::var_os("TARGET").is_some();
    let unit = Unit::new(sources)?;
    if is_build_script {
        unit.paths().for_each(cargo::watch);
    }
    let program = env::var_os("CLANG_PATH").unwrap_or("clang".into());
    let mut command = Command::new(&program);
    command.args(ARGUMENTS.split_ascii_whitespace()).args(unit.clang_arguments()).arg("-");
    let output = run(&mut command, &unit.thorough_text())
        .map_err(|source| Error::NoClang { program: program.into(), source })?;

    let log = String::from_utf8_lossy(&output.stderr);
    if !output.status.success() {
        return Err(Error::Kernel(unit.explain(&log, None)));
    }
    let module = String::from_utf8_lossy(&output.stdout);
    let module = Module::parse(&module);
    let swaps = String::from_iter(unit.kernels().filter_map(|signature| {
        let (location, parameters) = module.kernel(&signature.name)?;
        Some(format!("{location}: error: {}\n", signature.find_swap(&parameters)?))
    }));
    if !swaps.is_empty() {
        return Err(Error::Kernel(swaps));
    }
    if is_build_script {
        cargo::warn(&unit.relocate(&log, None));
    }
    Ok(())
}

fn run(command: &mut Command, input: &str) -> io::Result<Output> {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let stdin = child.stdin.take();
    thread::scope(|scope| {
        // If clang stops reading, its log says why.
        scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input.as_bytes())));
        child.wait_with_output()
    })
}

/// The lines of an LLVM module that describe kernels.
#[derive(Default)]
struct Module<'a> {
    /// Each kernel's `define` line, by its name.
    kernels: HashMap<&'a str, &'a str>,
    /// Each metadata node, by its name, such as `!7`.
    nodes: HashMap<&'a str, &'a str>,
}

impl<'a> Module<'a> {
    fn parse(text: &'a str) -> Self {
        let mut module = Self::default();
        for line in text.lines() {
            if line.starts_with('!') {
                module.nodes.extend(line.split_once(" = "));
            } else if line.starts_with("define ") {
                let name = between(line, "spir_kernel void @", '(');
                module.kernels.extend(name.map(|name| (name, line)));
            }
        }
        module
    }

    /// Where a kernel is defined, as `file:line`, and its parameters.
    fn kernel(&self, name: &str) -> Option<(String, Vec<Spelled>)> {
        let attached = |key: &str| {
            let mut words = self.kernels.get(name)?.split(' ').skip_while(|word| *word != key);
            self.nodes.get(words.nth(1)?)
        };
        let strings = |key| Some(attached(key)?.split('"').skip(1).step_by(2));
        let parameters = strings("!kernel_arg_name")?.zip(strings("!kernel_arg_type")?);
        let parameters = parameters.map(|(name, ty)| Spelled { name: name.into(), ty: ty.into() });
        let location = attached("!dbg").and_then(|function| {
            let file = self.nodes.get(between(function, "file: ", ',')?)?;
            let file = unescape(between(file, "filename: \"", '"')?);
            Some(format!("{file}:{}", between(function, " line: ", ',')?))
        });
        Some((location.unwrap_or_else(|| name.into()), parameters.collect()))
    }
}

fn between<'a>(text: &'a str, start: &str, end: char) -> Option<&'a str> {
    Some(text.split_once(start)?.1.split_once(end)?.0)
}

/// LLVM writes each unusual byte of a string as a backslash and two hexadecimal digits.
fn unescape(text: &str) -> String {
    let mut parts = text.split('\\');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        let escaped = part.get(..2).and_then(|digits| u8::from_str_radix(digits, 16).ok());
        bytes.push(escaped.unwrap_or(b'\\'));
        bytes.extend(&part.as_bytes()[if escaped.is_some() { 2 } else { 0 }..]);
    }
    String::from_utf8_lossy(&bytes).into_owned()
}
