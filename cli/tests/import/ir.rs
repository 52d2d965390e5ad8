//! The code that clang makes of a program, in a form that two ports of it can be compared in.

use std::collections::BTreeMap;
use std::path::Path;
use std::process::Command;

use crate::command::run;

/// As a driver calls it, which defines the version.
const CLANG: &str = "-x cl -target spir64 -w -Xclang -finclude-default-header \
                     -D__OPENCL_VERSION__=120 -O2 -S -emit-llvm -o - -I.";

/// The functions and the constants that they read, or clang's errors.
///
/// It leaves out what no kernel can observe: metadata, the names of structs, and whether a constant
/// is `static`.
pub(crate) fn ir(folder: &Path, file: &str, options: &[&str]) -> Result<String, String> {
    let mut clang = Command::new("clang");
    clang.args(CLANG.split(' ')).args(options).arg(file).current_dir(folder);
    let (status, printed) = run(&mut clang);
    if status != Some(0) {
        return Err(printed.err);
    }
    let lines = || printed.out.lines();
    let definitions = |separator| lines().filter_map(move |line| line.split_once(separator));
    let structs: BTreeMap<_, _> = definitions(" = type ").collect();
    let is_code = |line: &&str| line.starts_with("define ") || line.starts_with("  ");
    let mut code =
        Vec::from_iter(lines().filter(is_code).map(|it| it.split(" !").next().unwrap().to_owned()));

    let mut constants = Vec::new();
    for (name, rest) in definitions(" = ").filter(|(name, _)| name.starts_with('@')) {
        if code.iter().any(|line| line.split([' ', ',']).any(|word| word == name)) {
            constants
                .push(format!("{name} {}", rest.split_once(" constant ").map_or(rest, |it| it.1)));
        }
    }
    constants.sort();
    code.extend(constants);
    Ok(code.iter().map(|line| with_members(line, &structs, &[]) + "\n").collect())
}

/// Replaces the name of each struct by its members, unless it is `around` them and they point to it.
fn with_members(line: &str, structs: &BTreeMap<&str, &str>, around: &[&str]) -> String {
    let is_in_name = |letter: char| letter.is_alphanumeric() || "%._".contains(letter);
    let spell = |piece: &str| {
        let (name, end) = piece.split_at(piece.trim_end_matches(|it| !is_in_name(it)).len());
        match structs.get(name) {
            Some(_) if around.contains(&name) => format!("itself{end}"),
            Some(members) => with_members(members, structs, &[around, &[name]].concat()) + end,
            None => piece.to_owned(),
        }
    };
    line.split_inclusive(|letter| !is_in_name(letter)).map(spell).collect()
}
