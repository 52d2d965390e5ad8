//! Makes one random change to C that matches some random types, which both checks must notice.
//!
//! `SKC_MUTATIONS` (36) says how many.

use std::env;

use fastrand::Rng;
use skc_codegen::Header;
use skc_kernels::{Error, Program, verify_source};
use skc_tests::graph::GRAPHS;
use skc_tests::{clang, device};
use skc_types::__private::{Exported, module, module_parts};

const KINDS: [&str; 6] = ["add", "drop", "swap", "retype", "resize", "value"];

/// A generated header's lines, without its own checks, and which of them are its definitions.
#[derive(Clone)]
struct Kept {
    lines: Vec<String>,
    definitions: std::ops::Range<usize>,
}

impl Kept {
    fn of(header: &Header) -> Self {
        let text = header.clone().before("#define SKC_NO_CHECKS").render().unwrap();
        let lines = Vec::from_iter(
            text.lines().take_while(|line| !line.starts_with("/* skc record")).map(String::from),
        );
        let heading = |title| lines.iter().position(|line| line.starts_with(title)).unwrap();
        Self { definitions: heading("// ---- Definitions")..heading("// ---- Another"), lines }
    }

    fn text(&self) -> String {
        self.lines.join("\n") + "\n"
    }

    fn is_field(&self, index: usize) -> bool {
        let line = &self.lines[index];
        line.starts_with("    ")
            && line.ends_with(';')
            && !line.contains(['{', '}', '('])
            && !line.contains("return")
    }

    /// C cannot see the order of a union's members, or one more that fits inside it.
    fn is_in_struct(&self, index: usize) -> bool {
        let indent = |line: &str| line.len() - line.trim_start().len();
        let opens_it =
            |line: &&String| line.ends_with('{') && indent(line) < indent(&self.lines[index]);
        self.lines[..index].iter().rfind(opens_it).unwrap().contains("struct")
    }

    /// `None` if that kind of change does not suit the line that it drew.
    fn mutate(&mut self, kind: &str, random: &mut Rng) -> Option<()> {
        let index = random.usize(self.definitions.clone());
        let line = self.lines[index].clone();
        if let Some((name, value)) =
            line.strip_prefix("#define ").and_then(|rest| rest.split_once(' '))
        {
            // Static assertions cannot read vectors or tables, and nothing reads a half.
            let is_integer = !value.contains(['p', '.', ',', '"']) && !value.contains("builtin");
            self.lines[index] = format!("#define {name} ({value} ^ 1)");
            return (is_integer && kind == "value").then_some(());
        }
        if !self.is_field(index) {
            return None;
        }
        let (ty, declarator) = line.rsplit_once(' ').unwrap();
        let is_flexible = declarator.contains("[]");
        match kind {
            "add" if self.is_in_struct(index) => {
                self.lines.insert(
                    index + usize::from(!is_flexible && random.bool()),
                    "    char extra;".into(),
                );
                Some(())
            }
            "drop" => {
                self.lines.remove(index);
                Some(())
            }
            "swap"
                if self.is_in_struct(index)
                    && self.is_field(index + 1)
                    && !self.lines[index + 1].contains("[]") =>
            {
                self.lines.swap(index, index + 1);
                Some(())
            }
            "retype" => {
                // A typedef in a graph may be any of these, and then nothing would change.
                let other = ["char", "ushort", "int", "uint", "float", "long", "uint2", "float3"]
                    [random.usize(..8)];
                self.lines[index] = format!("    {other} {declarator}");
                let is_built_in =
                    ty.contains("skc_") || ["short", "int", "float"].contains(&ty.trim());
                (is_built_in
                    && !ty.ends_with(&format!("_{other}"))
                    && !ty.ends_with(&format!(" {other}")))
                .then_some(())
            }
            "resize" => {
                let (name, rest) = declarator.split_once('[')?;
                let (len, rest) = rest.split_once(']').unwrap();
                self.lines[index] = format!("{ty} {name}[{}]{rest}", len.parse().unwrap_or(0) + 1);
                Some(())
            }
            _ => None,
        }
    }
}

#[test]
fn both_checks_notice_every_mutation() {
    let wanted = env::var("SKC_MUTATIONS").map_or(36, |count| count.parse().unwrap());
    let (device, mut random, mut made) = (device(), Rng::with_seed(1), 0);
    let on_device = |text: &str, header: &Header| {
        verify_source(Program::builder(&device).source("kept.h", text), header)
    };
    // Kept C can have a half vector only where the compiler defines them.
    let has_halves = Program::builder(&device)
        .source("half.cl", "#ifndef cl_khr_fp16\n#error\n#endif")
        .build()
        .is_ok();

    while made < wanted {
        let exports = module_parts(GRAPHS[random.usize(..GRAPHS.len())].module).1;
        let chosen = &exports[random.usize(..exports.len())..][..1];
        let header = Header::new("graph.h").with_module(module("", chosen));
        let (checks, unchanged) = (header.render_checks().unwrap(), Kept::of(&header));
        let definitions = unchanged.lines[unchanged.definitions.clone()].concat();
        // OpenCL C sees an address as a number, so nothing there depends on what it points to.
        let is_suitable = !definitions.contains("SKC_ADDRESS")
            && (has_halves || !definitions.contains("skc_half"))
            && (device.info().has_fp64() || !definitions.contains("skc_double"));
        if !is_suitable || !matches!(chosen[0].what, Exported::Type(_)) {
            continue;
        }
        let statically = |text: &str| {
            clang::opencl(&[("checks.h", &checks)], &format!("{text}#include \"checks.h\"\n"))
        };
        statically(&unchanged.text()).unwrap_or_else(|log| panic!("{log}"));
        on_device(&unchanged.text(), &header).unwrap();

        for _ in 0..3 {
            let kind = KINDS[made % KINDS.len()];
            let mutated = (0..200).find_map(|_| {
                let mut kept = unchanged.clone();
                kept.mutate(kind, &mut random).map(|()| kept)
            });
            // C that is wrong by itself would prove nothing.
            let Some(kept) = mutated.filter(|kept| clang::opencl(&[], &kept.text()).is_ok()) else {
                break;
            };
            let shown = kept.lines[kept.definitions.clone()].join("\n");
            assert!(statically(&kept.text()).is_err(), "render_checks missed: {kind}\n{shown}");
            let outcome = on_device(&kept.text(), &header);
            assert!(
                matches!(outcome, Err(Error::Mismatch(_))),
                "verify_source missed: {kind}\n{shown}\n{outcome:?}"
            );
            made += 1;
        }
    }
}
