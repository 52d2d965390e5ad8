//! The parts of the README and the manual that doctests cannot check.

use std::os::unix::fs::PermissionsExt;
use std::{env, fs};

use skc_codegen::Sources;
use skc_tests::{assert_mentions, folder_with};

use crate::project::{Project, repository};

fn read(page: &str) -> String {
    fs::read_to_string(repository().join(page)).unwrap()
}

/// Each code block of some text, with the language on its fence.
fn fenced(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
}

/// A page's code blocks in one language.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let text = read(page);
    let blocks = fenced(&text).filter(|(fence, _)| *fence == language);
    let blocks = Vec::from_iter(blocks.map(|(_, code)| code.into()));
    assert!(!blocks.is_empty(), "{page} has no {language}");
    blocks
}

/// The blocks whose first line is a comment with a file's name, by that name.
fn files(text: &str) -> impl Iterator<Item = (&str, &str)> {
    fenced(text).filter_map(|(_, code)| {
        let (mark, name) = code.lines().next()?.split_once(' ')?;
        matches!(mark, "//" | "#").then_some((name, code))
    })
}

/// A crate with the files that some text shows.
fn project_of(name: &str, manifest: &str, text: &str) -> Project {
    let project = Project::new(name, manifest);
    for (file, code) in files(text) {
        project.write(file, &code.replace("../../skc/", "SKC/").replace("../skc/", "SKC/"));
    }
    project
}

/// Asserts that a program printed each line of the output that some text shows.
#[track_caller]
fn assert_printed(output: &str, text: &str) {
    let (_, shown) = fenced(text).find(|(fence, _)| *fence == "text").unwrap();
    assert_mentions(output, &Vec::from_iter(shown.lines()));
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
    let page = "docs/headers.md";
    let project = project_of("script", &manifest(page), &read(page));
    assert_mentions(project.run(), &["typedef struct Particle"]);
}

/// A script stands in for nvcc, and keeps the header that it is given. NVRTC compiles the kernel.
#[test]
fn the_route_through_nvcc_compiles() {
    let tools = folder_with(&[("nvcc", "#!/bin/sh\ncp \"$4/sim.h\" \"$0.h\" && touch \"$6\"\n")]);
    fs::set_permissions(tools.path().join("nvcc"), fs::Permissions::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", tools.path().display(), env::var("PATH").unwrap());

    let page = "docs/cuda.md";
    let project = project_of("amplify", &manifest(page), &read(page));
    project.cargo(&["check"], &[("PATH", &path)]).unwrap_or_else(|log| panic!("{log}"));
    let header = fs::read_to_string(tools.path().join("nvcc.h")).unwrap();
    let sources =
        Sources::new().include("sim.h", header).source("sim.cu", &blocks(page, "cuda")[0]);
    assert_eq!(skc_cuda::compile(&sources, "sm_80").unwrap().log(), "");
}

#[test]
fn getting_started_runs_and_each_mistake_gives_the_error_shown() {
    let page = read("docs/getting-started.md");
    let project = project_of("rain", "", &page);
    assert_printed(&project.run(), &page);

    let (file, kernel) = files(&page).find(|(file, _)| file.ends_with(".cl")).unwrap();
    let mistakes = Vec::from_iter(page.split("\n## ").filter(|part| part.contains("```diff")));
    assert_eq!(mistakes.len(), 2);
    for mistake in mistakes {
        let (_, diff) = fenced(mistake).next().unwrap();
        let (right, wrong) = diff[1..].split_once("\n+").unwrap();
        project.write(file, &kernel.replace(right, wrong.trim_end()));
        assert_printed(&project.cargo(&["run"], &[]).unwrap_err(), mistake);
    }
}

#[test]
fn each_recipe_prints_what_it_shows() {
    let page = read("docs/recipes.md");
    for (index, recipe) in page.split("\n## ").skip(1).enumerate() {
        let project = project_of(&format!("recipe{index}"), &manifest("README.md"), recipe);
        let command = fenced(recipe).find(|(fence, _)| *fence == "sh");
        let variable = command.and_then(|(_, line)| line.split_once(' ')?.0.split_once('='));
        let output = project.output(&["run"], variable.as_slice());
        let printed = [output.stdout, output.stderr].concat();
        assert_printed(&String::from_utf8_lossy(&printed), recipe);
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let pages = fs::read_dir(repository().join("docs")).unwrap().map(|page| page.unwrap().path());
    let others = ["README.md", "CHANGELOG.md"].map(|page| repository().join(page));
    for page in pages.chain(others).filter(|page| page.extension() == Some("md".as_ref())) {
        let text = fs::read_to_string(&page).unwrap();
        let prose = String::from_iter(text.split("```").step_by(2));
        let links = prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let has_anchor = || {
                let text = fs::read_to_string(&target).unwrap();
                text.lines().filter(|line| line.starts_with('#')).any(|it| anchor_of(it) == anchor)
            };
            assert!(target.exists() && (anchor.is_empty() || has_anchor()), "{page:?}: {link}");
        }
    }
}

fn anchor_of(heading: &str) -> String {
    let title = heading.trim_start_matches(['#', ' ']).to_lowercase().replace(' ', "-");
    title.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
}
