//! `write_to_out_dir` and `include_header!`.

use skc_tests::assert_mentions;

use crate::project::Project;

const DEPENDENCIES: &str = r#"
[dependencies]
skc-types = { path = "SKC/skc-types" }
[build-dependencies]
skc-types = { path = "SKC/skc-types" }
skc-codegen = { path = "SKC/codegen" }
"#;

const BUILD: &str = r#"
#[allow(dead_code)]
#[path = "src/shared.rs"]
mod shared;
fn main() -> Result<(), skc_codegen::Error> {
    skc_codegen::Header::new("gen/my sim.h").with_module(shared::sim::MODULE).with::<shared::Extra>().write_to_out_dir()
}"#;

const MAIN: &str = r#"
mod shared;
const HEADER: &str = skc_types::include_header!("gen/my sim.h", shared::Extra, shared::sim::MODULE);
fn main() { print!("{HEADER}") }"#;

const SHARED: &str = "
#[derive(Clone, Copy, skc_types::Shared)]
#[repr(C)]
pub struct Extra(pub u8, pub u64);

#[skc_types::module]
pub mod sim {
    #[derive(Clone, Copy, skc_types::Shared)]
    #[repr(C)]
    pub struct Particle { pub mass: f32 }

    pub const PADDED: super::Extra = super::Extra(1, 2);
    pub const LIMIT: usize = 3;
}";

fn project(name: &str) -> Project {
    let project = Project::new(name, DEPENDENCIES);
    project.write("build.rs", BUILD).write("src/main.rs", MAIN).write("src/shared.rs", SHARED);
    project
}

#[test]
fn the_header_follows_edits_to_the_shared_file() {
    let project = project("follows");
    assert_mentions(project.run(), &["float mass;", "#define LIMIT 3"]);
    project.write(
        "src/shared.rs",
        &format!("\u{feff}{}", SHARED.replace("f32", "i32").replace('\n', "\r\n")),
    );
    assert_mentions(project.run(), &["int mass;"]);
}

#[test]
fn a_definition_that_the_build_script_sees_differently_does_not_compile() {
    let project = project("differs");
    for (from, to, item) in [
        ("pub mass: f32", "pub mass: f32, #[cfg(test)] pub id: u32", "`Particle`"),
        ("pub mass", "#[cfg_attr(test, skc(name = \"weight\"))] pub mass", "`Particle`"),
        ("Extra(1, 2)", "Extra(1, 2 + cfg!(test) as u64)", "`PADDED`"),
        ("= 3", "= 3 + cfg!(test) as usize", "`LIMIT`"),
        (
            "pub const LIMIT",
            "#[cfg(not(test))] pub const LIMIT",
            "holds definitions that this crate does not",
        ),
    ] {
        project.write("src/shared.rs", &SHARED.replace(from, to));
        project.cargo(&["check"], &[]).unwrap();
        assert_mentions(
            project.cargo(&["check", "--tests"], &[]).unwrap_err(),
            &["gen/my sim.h", item, "cfg(test)"],
        );
    }
}

#[test]
fn types_from_another_crate_need_the_same_features_on_both_sides() {
    let manifest = |features| {
        let own = "[dependencies]\nmodel = { path = \"model\", features = [\"double\"] }";
        let build =
            format!("[build-dependencies]\nmodel = {{ path = \"model\", features = {features} }}");
        DEPENDENCIES.replace("[dependencies]", own).replace("[build-dependencies]", &build)
    };
    let outcome = |name, features| {
        let model = "package = { name = \"model\", edition = \"2024\" }\nfeatures = { double = [] }\n\
                     dependencies = { renamed = { package = \"skc-types\", path = \"SKC/skc-types\" } }";
        let definitions = "#[renamed::module] #[skc(crate = renamed)] pub mod sim {
            #[cfg(feature = \"double\")] pub type Real = f64;
            #[cfg(not(feature = \"double\"))] pub type Real = f32;
            pub const REAL_MAX: Real = Real::MAX;
        }";
        Project::new(name, &manifest(features))
            .write("model/Cargo.toml", model)
            .write("model/src/lib.rs", definitions)
            .write("build.rs", "fn main() { skc_codegen::Header::new(\"sim.h\").with_module(model::sim::MODULE).write_to_out_dir().unwrap() }")
            .write("src/main.rs", "fn main() { print!(\"{}\", skc_types::include_header!(\"sim.h\", model::sim::MODULE)) }")
            .cargo(&["run"], &[])
    };
    assert_mentions(
        outcome("both", "[\"double\"]").unwrap(),
        &["typedef skc_double Real", "// 1.7976931348623157e308"],
    );
    assert_mentions(outcome("one_side", "[]").unwrap_err(), &["`Real`", "[build-dependencies]"]);
}

#[test]
fn a_dependents_build_script_finds_the_folder() {
    let read = r#"fn main() {
        let folder = std::env::var("DEP_SIM_INCLUDE").unwrap();
        println!("cargo::rustc-env=HEADER={folder}/gen/my sim.h");
    }"#;
    let project = Project::new("dependent", "[dependencies]\nsim = { path = \"sim\" }");
    project
        .write(
            "sim/Cargo.toml",
            &format!(
                "[package]\nname = \"sim\"\nedition = \"2024\"\nlinks = \"sim\"\n{DEPENDENCIES}"
            ),
        )
        .write("sim/build.rs", BUILD)
        .write("sim/src/shared.rs", SHARED)
        .write("sim/src/lib.rs", "")
        .write("build.rs", read)
        .write("src/main.rs", "fn main() { print!(\"{}\", include_str!(env!(\"HEADER\"))) }");
    assert_mentions(project.run(), &["float mass;"]);
}

#[test]
fn a_header_that_the_script_no_longer_writes_is_not_embedded() {
    let project = project("renamed");
    project.run();
    project.write("build.rs", &BUILD.replace("my sim.h", "other.h"));
    assert_mentions(project.cargo(&["build"], &[]).unwrap_err(), &["my sim.h"]);
}

#[test]
fn the_script_reruns_for_any_file_that_it_reads_and_for_nothing_else() {
    // The second script also names a folder to watch, which turns cargo's own scan off.
    for (name, more) in [("reads", ""), ("embeds", "skc_codegen::Folder::embed(\"gen\")?;")] {
        let script = format!(
            r#"#[allow(dead_code)] #[path = "../src/shared.rs"] mod shared;
            fn main() -> Result<(), Box<dyn std::error::Error>> {{
                {more}
                println!("cargo::rustc-env=RAN={{:?}}", std::time::SystemTime::now());
                let header = skc_codegen::Header::new("gen/my sim.h").with_module(shared::sim::MODULE);
                let helpers = std::fs::read_to_string("src/helpers.h")?;
                Ok(header.with::<shared::Extra>().after(&helpers).write_to_out_dir()?)
            }}"#
        );
        let project = Project::new(name, &format!("build = \"gen/main.rs\"\n{DEPENDENCIES}"));
        project.write("gen/main.rs", &script).write("src/shared.rs", SHARED);
        project
            .write("src/main.rs", &MAIN.replace("\"{HEADER}\"", "\"{HEADER}{}\", env!(\"RAN\")"));
        assert_mentions(project.write("src/helpers.h", "// first").run(), &["// first"]);
        let second = project.write("src/helpers.h", "// second").run();
        assert_mentions(&second, &["// second"]);
        assert_eq!(project.run(), second);
    }
}

const PHANTOMS: &str = "
    use core::marker::PhantomData;
    use skc_types::Shared;
    pub struct Mesh;
    pub struct Wrap<T>(T);
    pub type Real = f32;
    pub type Marker<T> = PhantomData<T>;
    pub type Wrapped<T> = Id<Wrap<T>>;
    pub trait Precision: Copy + 'static { type Real: Shared; }
    impl Precision for f32 { type Real = f32; }
    impl Precision for u8 { type Real = f32; }
    #[derive(Shared)] #[repr(C)] pub struct Id<T>(pub u32, pub Marker<T>);
    impl<T> Copy for Id<T> {}
    impl<T> Clone for Id<T> { fn clone(&self) -> Self { *self } }
    #[derive(Clone, Copy, Shared)] #[repr(C)] pub struct Pair<A, B>(pub Id<A>, pub B);
    #[derive(Clone, Copy, Shared)] #[repr(C)] pub struct Mass<P: Precision>(pub P::Real);";

#[test]
fn a_phantom_argument_of_a_root_must_be_the_one_that_the_script_has() {
    // The script's root, another way to write it, and a root with another C name.
    let cases = [
        ("Id<u8>", "shared::Id<skc_types::skc_uchar>", "Id<f32>"),
        ("Id<Mesh>", "Id<crate::shared::Mesh>", "Id<Wrap<Mesh>>"),
        ("Id<Mesh>", "Id<Mesh,>", "Wrapped<Mesh>"),
        ("Id<()>", "Id<()>", "Id<Mesh>"),
        ("[Id<&'static str>; 2]", "[Id<&str>; 2]", "[Id<()>; 2]"),
        ("Pair<f32, Real>", "Pair<f32, Real>", "Pair<u16, f32>"),
        ("Mass<f32>", "Mass<f32>", "Mass<u8>"),
    ];
    let (mut script, mut main) = (String::new(), String::new());
    for (index, (root, same, other)) in cases.iter().enumerate() {
        let header = format!("skc_codegen::Header::new(\"{index}.h\")");
        script += &format!("{header}.with::<{root}>().write_to_out_dir().unwrap();");
        main += &format!("include_header!(\"{index}.h\", {same});");
        main += &format!("include_header!(\"{index}.h\", {other});\n");
    }
    let with_main = |body| format!("mod shared; use shared::*; fn main() {{ {body} }}");
    let project = Project::new("phantom", DEPENDENCIES);
    project.write("src/shared.rs", PHANTOMS);
    project.write("build.rs", &format!("#[path = \"src/shared.rs\"] {}", with_main(script)));
    project.write("src/main.rs", &format!("use skc_types::include_header; {}", with_main(main)));
    let log = project.cargo(&["check"], &[]).unwrap_err();
    assert_mentions(&log, &[&format!("due to {} previous errors", cases.len())]);
    for (index, (.., other)) in cases.iter().enumerate() {
        let refusal = format!("`{index}.h` was not made from this crate's `{other}`: its type arg");
        assert_mentions(&log, &[&refusal]);
    }
}

#[test]
fn a_phantom_argument_inside_a_definition_must_be_the_one_that_the_script_has() {
    let items = [
        "#[derive(Clone, Copy, Shared)] #[repr(C)] pub struct Item { ids: [Id<TAG>; 2] }",
        "#[derive(Clone, Copy, Shared)] #[repr(transparent)] pub struct Item(Pair<TAG, u8>);",
        "pub type Item = [Id<TAG>; 2];",
        "pub const ITEM: Id<TAG> = Id(1, PhantomData);",
        "extern \"OpenCL\" { pub fn item(ids: &[Id<TAG>]); }",
    ];
    let (mut modules, mut script, mut main) = (String::new(), String::new(), String::new());
    for (index, item) in items.iter().enumerate() {
        modules += &format!("#[skc_types::module] pub mod m{index} {{ use super::*; {item} }}");
        let header = format!("skc_codegen::Header::new(\"{index}.h\")");
        script += &format!("{header}.with_module(m{index}::MODULE).write_to_out_dir().unwrap();");
        main += &format!("skc_types::include_header!(\"{index}.h\", m{index}::MODULE);\n");
    }
    let file =
        |tag, body| format!("{PHANTOMS}{} fn main() {{ {body} }}", modules.replace("TAG", tag));
    let project = Project::new("phantom_inside", DEPENDENCIES);
    project.write("build.rs", &file("u8", &script));
    let check = |tag| project.write("src/main.rs", &file(tag, &main)).cargo(&["check"], &[]);
    check("skc_types::skc_uchar").unwrap();
    let log = check("f32").unwrap_err();
    for index in 0..items.len() {
        assert_mentions(&log, &[&format!("`{index}.h` was not made from")]);
    }
}

#[test]
fn a_header_can_be_made_from_one_instance() {
    let shared = "#[skc_types::module] pub mod sim {
        #[skc(instances(f32, f64))] pub trait Precision: skc_types::Shared {}
        pub type Real<T: Precision> = T;
        extern \"OpenCL\" { pub fn advance<T: Precision>(values: &mut [T]); }
    }";
    let script = "#[path = \"src/shared.rs\"] mod shared;
        fn main() {
            let module = <f32 as shared::sim::Precision>::MODULE;
            skc_codegen::Header::new(\"sim.h\").with_module(module).write_to_out_dir().unwrap()
        }";
    let main = "mod shared;
        fn main() {
            print!(\"{}\", skc_types::include_header!(\"sim.h\", <f32 as shared::sim::Precision>::MODULE))
        }";
    let project = Project::new("instance", DEPENDENCIES);
    project.write("build.rs", script).write("src/shared.rs", shared).write("src/main.rs", main);
    assert_mentions(project.run(), &["typedef float Real;", "global float* values"]);
    project.write("src/main.rs", &main.replace("f32", "f64"));
    assert_mentions(project.cargo(&["check"], &[]).unwrap_err(), &["this crate's `Real`"]);
}
