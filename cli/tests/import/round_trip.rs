//! Import, compile and render give back what clang sees in the original.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use skc_tests::graph::GRAPHS;
use skc_types::__private::Exported;

use crate::command::{FIXTURES, Printed, fixtures, import, succeed};
use crate::compare::{compare, words};
use crate::scratch::Scratch;

/// Imports each file, and renders the modules. Returns their crate, and what each import printed.
fn round_trip(name: &str, files: &[PathBuf]) -> (Scratch, Vec<Printed>) {
    let imports: Vec<_> = (files.iter().enumerate())
        .map(|(index, file)| {
            succeed(import(Path::new(".")).arg(file).arg(format!("--module=m{index}")))
        })
        .collect();
    let scratch = Scratch::new(name, &imports.iter().map(|it| &*it.out).collect::<Vec<_>>());
    let originals = files.iter().map(|file| file.to_str().unwrap());
    let reports = scratch.cargo(&Vec::from_iter(["run"].into_iter().chain(originals))).out;
    assert_eq!(reports.matches("Rust and the device agree").count(), files.len(), "{reports}");
    for (index, file) in files.iter().enumerate() {
        let module = scratch.folder.join(format!("m{index}"));
        assert_ne!(compare(file, &[], &module), 0, "{file:?}");
    }
    (scratch, imports)
}

#[test]
fn every_form_comes_back_and_draws_no_warning() {
    let files = FIXTURES.map(|name| fixtures().join(name).with_extension("cl"));
    let (scratch, _) = round_trip("forms", &files);
    scratch.cargo(&["clippy"]);
    scratch.cargo(&["doc", "--no-deps", "--lib"]);
    assert!(scratch.cargo(&["test", "--doc"]).out.contains("running 0 tests"));

    // These are skc's own headers, so they can go round again, and lose only the tables that
    // have another definition for NVIDIA.
    let headers: Vec<_> =
        (0..files.len()).map(|index| scratch.folder.join(format!("m{index}.h"))).collect();
    for import in round_trip("forms_again", &headers).1 {
        let mut left_out = import.err.lines().filter(|line| line.contains("is left out"));
        assert!(left_out.all(|line| line.contains("`__NV_CL_C_VERSION`")), "{}", import.err);
        assert!(!import.out.contains("SKC_"), "{}", import.out);
    }
}

#[test]
fn what_a_header_would_refuse_is_left_out() {
    let mut text = String::from(
        "struct light { float3 dir; };\nconstant struct light sun = { (float3)(1) };\n\
         struct sky { int sun; };\nstruct s0 { int a; };\n",
    );
    text.extend((1..300).map(|level| format!("struct s{level} {{ struct s{} a; }};\n", level - 1)));
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("limits.h");
    fs::write(&file, text).unwrap();
    let printed @ Printed { out, err } = &round_trip("limits", &[file]).1[0];
    assert!(err.contains("`sun` is left out: it would become a macro"), "{err}");
    assert!(printed.says("s120", "is left out: it nests more than 120 levels deep"), "{err}");
    assert!(out.contains("struct Sky") && out.contains("struct S119"), "{out}");
}

#[test]
fn the_headers_of_random_type_graphs_come_back_whole() {
    let folder = tempfile::tempdir().unwrap();
    let files = (GRAPHS.iter().enumerate()).map(|(index, graph)| {
        let path = folder.path().join(format!("graph{index}.h"));
        graph.header().write(&path).unwrap();
        path
    });
    let files: Vec<_> = files.collect();
    let (scratch, imports) = round_trip("graphs", &files);
    for (index, graph) in GRAPHS.iter().enumerate() {
        let header = fs::read_to_string(scratch.folder.join(format!("m{index}.h"))).unwrap();
        let imported: HashSet<_> = words(&header).collect();
        for export in skc_types::__private::module_parts(graph.module).1 {
            let item = match &export.what {
                Exported::Type(ty) => ty.get().item().unwrap(),
                Exported::Alias(item, _) | Exported::Constant(item, _) => item,
                Exported::Kernel(kernel) => &kernel.item,
            };
            // An enum with data returns as a tag and a union, and no constant can hold a union.
            // A table of 3-vectors has another definition for NVIDIA.
            let report = &imports[index].err;
            let is_excused =
                |why| imports[index].says(item.name, &format!("is left out: it {why}"));
            assert!(
                imported.contains(item.name)
                    || ["holds a union", "depends on `__NV_CL_C_VERSION`"]
                        .map(is_excused)
                        .contains(&true),
                "{}\n{report}",
                item.name
            );
        }
    }
}

#[test]
fn the_comparison_notices_each_kind_of_difference() {
    let folder = tempfile::tempdir().unwrap();
    let (original, module) = (folder.path().join("original.h"), folder.path().join("m0"));
    let text = "#define N 1\nconstant int T[2] = { 5, 6 };\n\
                typedef struct { int a; float b; struct { char c; } d[2]; } S;\n\
                kernel void k(global S *s, uint n);\n";
    fs::write(&original, text).unwrap();
    fs::write(module.with_extension("txt"), "number N\ntable T\ntype S\nkernel k\n").unwrap();
    let passes = |header: &str| {
        fs::write(module.with_extension("h"), header).unwrap();
        std::panic::catch_unwind(|| compare(&original, &[], &module)).is_ok()
    };
    assert!(passes(text));
    for (from, to) in [
        ("N 1", "N 2"),
        ("N 1", "N 1u"),
        ("5, 6", "5, 7"),
        ("float b", "int b"),
        ("float b", "float e"),
        ("char c", "uchar c"),
        ("} S", "} __attribute__((packed)) S"),
        ("global", "local"),
        ("uint n", "int n"),
    ] {
        assert!(!passes(&text.replace(from, to)), "{from} and {to} pass for the same");
    }
}
