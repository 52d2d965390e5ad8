//! The whole path: import, apply the patch, render, and compile to the same code.

use std::fs;
use std::process::Command;

use skc_tests::{assert_mentions, folder_with};
use tempfile::TempDir;

use crate::command::{FIXTURES, Printed, fixtures, import, run, succeed};
use crate::generated;
use crate::ir::ir;
use crate::scratch::Scratch;

const OPTIONS: [&str; 3] = ["-DNWORDS=4", "-DLANES=4", "-DELEMENT=float"];
const NO_FP64: [&str; 2] = ["-Xclang", "-cl-ext=-cl_khr_fp64,-__opencl_c_fp64"];

/// A program whose root is `main.cl`, before and after its port.
struct Ported {
    before: TempDir,
    after: TempDir,
    printed: Printed,
}

impl Ported {
    fn new(index: usize, files: &[(&str, Vec<u8>)], options: &[&str]) -> Self {
        let [before, after] = [(); 2].map(|()| {
            let folder = tempfile::tempdir().unwrap();
            files
                .iter()
                .for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
            folder
        });
        let mut command = import(after.path());
        command.args(["main.cl", "--patch=port.diff", &format!("--module=m{index}")]);
        let printed = succeed(command.args(options));
        succeed(Command::new("git").args(["apply", "port.diff"]).current_dir(after.path()));
        Self { before, after, printed }
    }

    fn text(&self, name: &str) -> Vec<u8> {
        fs::read(self.after.path().join(name)).unwrap()
    }

    #[track_caller]
    fn assert_same(&self, options: &[&str]) {
        let [before, after] = [&self.before, &self.after].map(|folder| {
            ir(folder.path(), "main.cl", options).unwrap_or_else(|log| panic!("{log}"))
        });
        let difference = before.lines().zip(after.lines()).find(|(before, after)| before != after);
        assert!(before == after, "{options:?}: {difference:#?}\n{:.300}", self.printed.err);
    }
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(fixtures().join(name)).unwrap()
}

fn port_files() -> [(&'static str, Vec<u8>); 2] {
    ["main.cl", "types.h"].map(|name| (name, fixture(&format!("port/{name}"))))
}

/// Gives each program its header, and checks each module against the source that it came from.
fn render(name: &str, ports: &[(Ported, &[&str])]) {
    let scratch = Scratch::new(name, &Vec::from_iter(ports.iter().map(|it| &*it.0.printed.out)));
    scratch.cargo(&["run"]);
    for (index, (port, options)) in ports.iter().enumerate() {
        let header = format!("m{index}.h");
        fs::copy(scratch.folder.join(&header), port.after.path().join(header)).unwrap();
        let checks = scratch.folder.join(format!("m{index}_checks.h"));
        let both = format!("#include \"main.cl\"\n#include {checks:?}\n");
        fs::write(port.before.path().join("checked.cl"), both).unwrap();
        ir(port.before.path(), "checked.cl", options)
            .unwrap_or_else(|log| panic!("{index}: {log}"));
    }
}

#[test]
fn a_ported_program_compiles_to_the_same_code() {
    let alone = |text: Vec<u8>| vec![("main.cl", text)];
    let atomics = "typedef struct { atomic_int head; atomic_flag busy; } Queue;
        kernel void k(volatile global atomic_uint *n, global Queue *q, local void *l, constant void *c) {
            atomic_fetch_add(n, atomic_load(&q->head));
        }";
    let halves = "typedef struct { half h[2]; } Pair;
        kernel void k(global Pair *p, global half *h, global ushort *out) {
            *out = *(global ushort *)p->h + *(global ushort *)(h + 1);
        }";
    let keyword = "#define bool int\n#include \"flag.h\"\nint f(struct flag it) { return it.on; }\n#undef bool\n";
    let mut programs: Vec<(_, &[&str])> = vec![
        (port_files().into(), &OPTIONS),
        (alone(generated::program().into()), &["-DOPTION=4"]),
        (alone(atomics.into()), &["-cl-std=CL2.0"]),
        (alone(halves.into()), &[]),
        (vec![("main.cl", keyword.into()), ("flag.h", "struct flag { bool on; };".into())], &[]),
        (alone(fixture("port/tokens.cl")), &[]),
    ];
    let pragma = b"#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n";
    let others = FIXTURES.map(|name| [&pragma[..], &fixture(&format!("{name}.cl"))].concat());
    programs.extend(others.map(|text| (alone(text), &[][..])));
    let ports = Vec::from_iter(programs.iter().enumerate().map(|(index, (files, options))| {
        let ours = Vec::from_iter(options.iter().map(|it| it.replace("-cl-std", "--std")));
        (Ported::new(index, files, &Vec::from_iter(ours.iter().map(String::as_str))), *options)
    }));
    render("ports", &ports);
    ports.iter().for_each(|(port, options)| port.assert_same(options));
    assert!(ports[2].0.printed.err.contains("1 kernel; left out 0"), "{}", ports[2].0.printed.err);

    let tokens = &ports[5].0;
    tokens.assert_same(&["-cl-single-precision-constant"]);
    assert!(!tokens.printed.out.contains("STAYS"), "{}", tokens.printed.out);
    for name in ["HALF", "RATES", "NONE", "ALSO_NONE", "COUNT"] {
        assert!(tokens.printed.out.contains(&format!("const {name}:")), "{}", tokens.printed.err);
    }

    // What stayed in C follows other settings, and what moved refuses them.
    let port = &ports[0].0;
    for more in [&["-DQUICK"][..], &["-DDEPTH=3"], &NO_FP64, &["-cl-single-precision-constant"]] {
        port.assert_same(&[&OPTIONS, more].concat());
    }
    for other in [
        "NWORDS=8",
        "NWORDS=2+2",
        "NWORDS=4u",
        "DEPTH=1+2",
        "DEPTH=3u",
        "FIXED=1",
        "DEPTH=5",
        "ELEMENT=int",
    ] {
        let log =
            ir(port.after.path(), "main.cl", &[&OPTIONS[..], &[&format!("-D{other}")]].concat());
        let (log, name) = (log.unwrap_err(), other.split('=').next().unwrap());
        let is_named = |line: &str| line.contains("was imported with") && line.contains(name);
        assert!(log.lines().any(is_named), "{log}");
    }
}

#[test]
fn the_module_the_report_and_the_patch_are_as_expected() {
    let port = Ported::new(0, &port_files(), &OPTIONS);
    let (Printed { out, err }, diff) = (&port.printed, String::from_utf8(port.text("port.diff")));
    insta::assert_snapshot!("port", format!("{err}\n{}\n{out}", diff.unwrap()));
}

#[test]
fn a_patch_keeps_line_ends_encodings_and_odd_names() {
    let windows = |text: &[u8]| {
        let lines = Vec::from_iter(text.split(|&byte| byte == b'\n'));
        [&b"\xEF\xBB\xBF"[..], &lines.join(&b"\r\n"[..])].concat()
    };
    let header = &b"#define N 2\n// Caf\xE9\nint f(void);\ntypedef int id; int g(void);"[..];
    let expected = &b"#include \"m0.h\"\n// Caf\xE9\nint f(void);\n int g(void);"[..];
    let main = ("main.cl", "#include \"mes types é.h\"\n".into());
    let port =
        |text| Ported::new(0, &[main.clone(), ("mes types é.h", text)], &[]).text("mes types é.h");
    assert_eq!(port(header.into()), expected);
    assert_eq!(port(windows(header)), windows(expected));
}

#[test]
fn a_macro_that_varies_holds_back_what_depends_on_it() {
    let port = Ported::new(0, &port_files(), &[&OPTIONS[..], &["--varies=FIXED"]].concat());
    for name in ["Block", "use_all"] {
        let remark = "is left out: it depends on `FIXED`, which `--varies` names";
        assert!(port.printed.says(name, remark), "{}", port.printed.err);
    }
    assert!(!String::from_utf8(port.text("types.h")).unwrap().contains("#error"));
}

#[test]
fn a_layout_depends_on_the_condition_of_a_pragma() {
    let text = "#ifdef TIGHT\n#pragma pack(1)\n#endif\nstruct s { char a; int b; };\n";
    let patched = Ported::new(0, &[("main.cl", text.into())], &[]).text("main.cl");
    let guard = "#ifdef TIGHT\n#error \"m0.h was imported with another setting of TIGHT\"";
    assert!(String::from_utf8(patched).unwrap().contains(guard));
}

#[test]
fn a_branch_for_another_language_gets_no_guard() {
    for name in ["__NVCC__", "__CUDACC__", "__cplusplus"] {
        let text = format!("#ifndef {name}\ntypedef int id;\n#endif\n");
        let patched = Ported::new(0, &[("main.cl", text.into())], &[]).text("main.cl");
        assert_eq!(patched, format!("#ifndef {name}\n#include \"m0.h\"\n#endif\n").into_bytes());
    }
}

#[test]
fn the_header_never_takes_the_name_of_a_source() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("types.h"), "typedef int id;\n").unwrap();
    let err = succeed(import(folder.path()).args(["types.h", "--patch=port.diff"])).err;
    let diff = fs::read_to_string(folder.path().join("port.diff")).unwrap();
    assert!(diff.contains("+#include \"types_skc.h\"") && err.contains("new(\"types_skc.h\")"));
}

#[test]
fn the_header_is_to_be_written_where_the_patched_files_find_it() {
    let main = ("cl/main.cl", "typedef int id;\n#include \"more/types.h\"\n");
    let steps = |types| {
        let folder = folder_with(&[main, ("cl/more/types.h", types)]);
        succeed(import(folder.path()).args(["cl/main.cl", "--patch=port.diff"])).err
    };
    assert_mentions(steps("typedef int other;\n"), &["write(\"cl/main.h\")", "with `-I cl`"]);
    assert!(!steps("").contains("-I"));
}

#[test]
fn a_second_port_says_to_take_the_first_back() {
    let port = Ported::new(0, &[("main.cl", "typedef int id;\n".into())], &[]);
    let again =
        || run(import(port.after.path()).args(["main.cl", "--patch=2.diff", "--module=m0"]));
    assert_mentions(again().1.err, &["'m0.h' file not found", "git apply -R"]);
    skc_codegen::Header::new("m0.h").write(port.after.path().join("m0.h")).unwrap();
    assert_mentions(again().1.err, &["error: skc generated", "git apply -R"]);
}

#[test]
fn a_file_outside_the_working_directory_keeps_its_definitions() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("main.cl"), "#include <comments.cl>\ntypedef int id;\n").unwrap();
    let mut command = import(folder.path());
    let printed = succeed(command.args(["main.cl", "--patch=port.diff", "-I"]).arg(fixtures()));
    let remark = "is left out: its file is outside the working directory";
    assert!(printed.says("Cell", remark), "{}", printed.err);
    let diff = fs::read_to_string(folder.path().join("port.diff")).unwrap();
    assert!(diff.contains("-typedef int id;") && !diff.contains("Cell"), "{diff}");
}
