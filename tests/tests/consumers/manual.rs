//! The parts of the README and the manual that doctests cannot check.

use std::fs;

use skc_tests::assert_mentions;

use crate::project::{Project, repository};

/// A page's code blocks whose fence starts with `language`.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = fs::read_to_string(repository().join(page)).unwrap();
    let fenced = text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    let blocks: Vec<String> =
        fenced.filter(|(fence, _)| *fence == language).map(|(_, code)| code.into()).collect();
    assert!(!blocks.is_empty(), "{page} has no {language}");
    blocks
}

/// A page's first manifest, with skc from this repository.
fn manifest(page: &str) -> String {
    blocks(page, "toml")[0].replace("\"../skc/", "\"SKC/")
}

/// Asserts that each line of a page's C is in a generated header, in order within its block.
#[track_caller]
fn assert_generated(page: &str, header: &str) {
    for block in blocks(page, "c") {
        let mut generated = header.lines();
        for line in block.lines().filter(|line| !line.is_empty()) {
            assert!(
                generated.any(|candidate| candidate == line),
                "{page} shows {line:?}, but:\n{header}"
            );
        }
    }
}

#[test]
fn the_readme_runs_and_shows_the_real_header() {
    let project = Project::new("readme", &manifest("README.md"));
    let program = blocks("README.md", "rust").concat();
    project.write(
        "src/main.rs",
        &program.replace("    Ok(())\n}", "    print!(\"{}\", header.render()?);\n    Ok(())\n}"),
    );
    let output = project.run();
    assert_mentions(&output, &["Rust and the device agree"]);
    assert_generated("README.md", &output);

    let without_drivers = project.cargo(&["run"], &[("OCL_ICD_VENDORS", "/no/such/folder")]);
    assert_mentions(without_drivers.unwrap_err(), &["no OpenCL device", "pocl-opencl-icd"]);
    let without_match = project.cargo(&["run"], &[("SKC_DEVICE", "no such device")]);
    assert_mentions(without_match.unwrap_err(), &["SKC_DEVICE=\"no such device\"", "\n  0: "]);
}

#[test]
fn the_c_beside_each_form_is_what_it_generates() {
    let mut program = String::new();
    let mut header = String::from("skc_codegen::Header::new(\"all.h\")");
    for (index, block) in blocks("docs/deriving.md", "rust").iter().enumerate() {
        program += &format!("#[skc_types::module] pub mod form{index} {{\n{block}}}\n");
        header += &format!(".with_module(form{index}::MODULE)");
    }
    let project = Project::new(
        "forms",
        &(manifest("README.md") + "bitflags = \"2\"\n")
            .replace("skc-types\" }", "skc-types\", features = [\"bitflags\"] }"),
    );
    project.write(
        "src/main.rs",
        &format!("{program}fn main() {{ print!(\"{{}}\", {header}.render().unwrap()) }}"),
    );
    assert_generated("docs/deriving.md", &project.run());
}

#[test]
fn the_build_script_in_the_manual_works() {
    let project = Project::new("script", &manifest("docs/headers.md"));
    for block in blocks("docs/headers.md", "rust,ignore") {
        project.write(block.lines().next().unwrap().strip_prefix("// ").unwrap(), &block);
    }
    assert_mentions(project.run(), &["typedef struct Particle"]);
}
