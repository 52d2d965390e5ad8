//! A crate in a temporary folder, whose path has a space and an accent.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Output;

use tempfile::TempDir;

pub struct Project {
    path: PathBuf,
    _folder: TempDir,
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

impl Project {
    /// `name` must be unique, for all projects share one target folder. In `manifest`, `SKC` stands
    /// for the repository's path.
    pub fn new(name: &str, manifest: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let project = Self { path: folder.path().join("my dir é"), _folder: folder };
        project.write(
            "Cargo.toml",
            &format!("[package]\nname = \"{name}\"\nedition = \"2024\"\n{manifest}"),
        );
        fs::copy(repository().join("Cargo.lock"), project.path.join("Cargo.lock")).unwrap();
        project
    }

    pub fn write(&self, file: &str, text: &str) -> &Self {
        let path = self.path.join(file);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text.replace("\"SKC/", &format!("\"{}/", repository().display()))).unwrap();
        self
    }

    pub fn remove(&self, file: &str) {
        fs::remove_file(self.path.join(file)).unwrap();
    }

    pub fn output(&self, arguments: &[&str], variables: &[(&str, &str)]) -> Output {
        skc_tests::outside_cargo(env!("CARGO_TARGET_TMPDIR"))
            .arg("--quiet")
            .args(arguments)
            .current_dir(&self.path)
            .envs(variables.iter().copied())
            .output()
            .unwrap()
    }

    /// Standard output if cargo succeeds, and otherwise standard error.
    pub fn cargo(&self, arguments: &[&str], variables: &[(&str, &str)]) -> Result<String, String> {
        let output = self.output(arguments, variables);
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        if output.status.success() { Ok(text(&output.stdout)) } else { Err(text(&output.stderr)) }
    }

    #[track_caller]
    pub fn run(&self) -> String {
        self.cargo(&["run"], &[]).unwrap_or_else(|log| panic!("{log}"))
    }
}
