//! Inlined includes against a real preprocessor, and the check with clang.

use std::io::Write;
use std::process::{Command, Stdio};

use fastrand::Rng;
use skc_codegen::__private::Unit;
use skc_codegen::{Error, Header, Sources};
use skc_tests::{assert_mentions, folder_with};

/// The words that clang's preprocessor makes of a text, or `None` if it gives an error.
fn preprocess(text: &str) -> Option<Vec<String>> {
    let mut command = Command::new("clang");
    command.args(["-E", "-P", "-w", "-ferror-limit=1", "-xc", "-"]);
    let mut clang =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    clang.stdin.take().unwrap().write_all(text.as_bytes()).unwrap();
    let output = clang.wait_with_output().unwrap();
    let words =
        String::from_utf8(output.stdout).unwrap().split_whitespace().map(String::from).collect();
    output.status.success().then_some(words)
}

/// A file that includes others, under conditions and not. Only a guarded one includes backwards.
fn random_file(random: &mut Rng, index: usize, count: usize) -> String {
    let style = random.u8(..4);
    let (mut text, mut depth) = (String::new(), 0);
    for _ in 0..random.usize(2..9) {
        let (name, other) =
            (random.u8(..3), random.usize(if style == 0 { index + 1 } else { 0 }..=count));
        text += &match random.u8(..10) {
            0..=3 if other < count => format!("#include \"./f{other}.h\"\n"),
            4 => {
                depth += 1;
                format!("#if{}def M{name}\n", if random.bool() { "n" } else { "" })
            }
            5 if depth > 0 => format!("#elif defined(M{name})\n"),
            6 if depth > 0 => {
                depth -= 1;
                "#endif\n".into()
            }
            7 => format!("#define M{name}\n"),
            8 => format!("#undef M{name}\n/*\n#endif */\n"),
            _ => String::new(),
        };
        text += &format!("f{index}_ __LINE__\n");
    }
    text += &"#endif\n".repeat(depth);
    // Some files have another's guard, as after a careless copy.
    let guard = if style == 3 { random.usize(..count) } else { index };
    match style {
        0 => text,
        1 => format!("#pragma once\n{text}"),
        _ => format!("#ifndef G{guard}\n#define G{guard}\n{text}#endif\n"),
    }
}

#[test]
fn random_include_graphs_mean_what_they_mean_to_clang() {
    let graphs = std::env::var("SKC_INCLUDE_GRAPHS").map_or(60, |count| count.parse().unwrap());
    for seed in 0..graphs {
        let mut random = Rng::with_seed(seed);
        let files = Vec::from_iter(
            (0..6).map(|index| (format!("f{index}.h"), random_file(&mut random, index, 6))),
        );
        let folder =
            folder_with(&Vec::from_iter(files.iter().map(|(name, text)| (&**name, &**text))));
        let main = String::from_iter(
            [0, 3, 0].map(|index| format!("#include \"{}/f{index}.h\"\n", folder.path().display())),
        );
        let unit = Unit::new(&Sources::new().source("main.cl", &main)).unwrap();
        assert_eq!(
            preprocess(unit.text()).unwrap(),
            preprocess(&main).unwrap(),
            "seed {seed}: {files:#?}"
        );
    }
}

/// Each of 60 levels includes the next twice, by way of two files.
fn doubling(wrap: impl Fn(&str, String) -> String) -> Result<Unit, Error> {
    let mut sources = Sources::new().source("k.cl", "#include \"a0\"\n#include \"b0\"");
    for level in 0..60 {
        for name in [format!("a{level}"), format!("b{level}")] {
            let next = format!("#include \"a{0}\"\n#include \"b{0}\"\n", level + 1);
            sources = sources.include(&name, wrap(&name, next));
        }
    }
    Unit::new(&sources.include("a60", "").include("b60", ""))
}

#[test]
fn a_doubling_graph_is_linear_with_guards_and_refused_without() {
    let guarded = doubling(|name, text| format!("#ifndef {name}\n#define {name}\n{text}#endif"));
    assert!(guarded.unwrap().text().len() < 100_000);
    assert!(doubling(|_, text| format!("#pragma once\n{text}")).unwrap().text().len() < 100_000);
    assert_mentions(doubling(|_, text| text).err().unwrap(), &["65536 files", "#pragma once"]);
}

#[test]
fn a_file_may_include_itself_until_an_if_stops_it() {
    let check = |text| {
        Sources::new().include("a.h", text).source("k.cl", "#include \"a.h\"").check_with_clang()
    };
    check("#ifndef AGAIN\n#define AGAIN\n#include \"a.h\"\n#else\nint f(void);\n#endif").unwrap();
    assert_mentions(check("#include \"a.h\"").unwrap_err(), &["a.h:1:", "more than 200 deep"]);
}

#[test]
fn a_broken_file_does_not_spill_into_the_next() {
    for (text, expected) in
        [("\n/* a", "never closed"), ("\n#if 1", "no #endif"), ("\n\0", "UTF-8")]
    {
        let sources =
            Sources::new().include("a.h", text).source("k.cl", "#include \"a.h\"\n// */\n");
        assert_mentions(sources.check_with_clang().unwrap_err(), &["a.h:2:", expected]);
    }
}

#[test]
fn a_sources_name_stays_text() {
    let error =
        Sources::new().source("a\"\n#error b??/", "nonsense").check_with_clang().unwrap_err();
    assert_mentions(&error, &["a\" #error b??/:1:", "nonsense"]);
}

#[test]
fn clang_gives_the_file_and_line_of_each_kind_of_mistake() {
    #[skc_types::module]
    mod m {
        extern "OpenCL" {
            pub fn k(width: u32, height: u32);
        }
    }
    let check = |parameters, body| {
        let source = format!(
            "#include \"m.h\"\n#if __OPENCL_VERSION__ >= 120\nkernel void k({parameters}) {{ {body} }}\n#endif"
        );
        let sources = Sources::new().header(&Header::new("m.h").with_module(m::MODULE));
        sources
            .source("my dir é/k.cl", source)
            .options("-cl-nv-verbose -D ONE=1")
            .check_with_clang()
    };
    check("uint w, uint h", "float x = sin((float)get_global_id(ONE));").unwrap();
    for (parameters, body, expected) in [
        ("uint w, uint h", "w = ;", "expected expression"),
        ("uint w, float h", "", "Rust declares it as:"),
        ("uint height, uint width", "", "`height` as parameter 1"),
    ] {
        assert_mentions(check(parameters, body).unwrap_err(), &["my dir é/k.cl:3:", expected]);
    }
    let misnamed = check("uint w, uint h", "\n#include \"n.h\"\n").unwrap_err();
    assert_mentions(misnamed, &["'n.h' file not found", "was given are [\"m.h\"]"]);
}

#[test]
fn a_name_or_a_file_that_is_unknown_comes_with_its_likely_cause() {
    #[skc_types::module]
    mod fleet {
        #[derive(Clone, Copy, skc_types::Shared)]
        #[repr(u8)]
        pub enum Mode {
            Cruise,
        }
    }
    let log = |text: &str| {
        let sources = Sources::new().header(&Header::new("m.h").with_module(fleet::MODULE));
        let source = format!("#include \"m.h\"\n{text}");
        sources.source("k.cl", &source).check_with_clang().unwrap_err().to_string()
    };
    let names = log("int f(void) { return Cruise + DT + speed; }");
    assert_mentions(&names, &["`Cruise` may be the header's `MODE_CRUISE`", "no header has `DT`"]);
    assert!(!names.contains("`speed`"), "{names}");
    assert_mentions(log("#include \"util.h\""), &["k.cl is in memory, so no file is beside it"]);
}

#[test]
fn a_file_and_its_copy_in_memory_are_one_to_pragma_once() {
    let once = "#pragma once\nONCE\n";
    let folder = folder_with(&[("once.h", once), ("disk.cl", "#include \"once.h\"")]);
    let files = Box::leak(Box::new([("once.h", once), ("embedded.cl", "#include \"once.h\"")]));
    let path = folder.path().to_str().unwrap().to_owned().leak();
    let embedded = skc_codegen::__private::embedded_folder(path, &[(path, files)]);
    let sources = Sources::new().embedded(&embedded, "embedded.cl");
    let unit = Unit::new(&sources.file(folder.path().join("disk.cl"))).unwrap();
    assert_eq!(preprocess(unit.text()).unwrap(), ["ONCE"]);
}
