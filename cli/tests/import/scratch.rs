//! A crate of imported modules, built as a user's would be.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::command::{Printed, succeed};

pub(crate) struct Scratch {
    pub(crate) folder: PathBuf,
}

impl Scratch {
    /// Module `i` must be called `m{i}`. Running the crate writes its header `m{i}.h`, and its
    /// list of exports `m{i}.txt`.
    pub(crate) fn new(name: &str, modules: &[&str]) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let dependency = |folder| format!("{{ path = {:?} }}", workspace.join(folder));
        let manifest = format!(
            "package = {{ name = {name:?}, edition = '2024' }}\n\
             dependencies = {{ skc-types = {}, skc-codegen = {} }}\n\
             lints.rust.warnings = 'deny'\n\
             profile.dev.debug = false\n\
             [workspace]\n",
            dependency("skc-types"),
            dependency("codegen"),
        );
        let all: String = (0..modules.len()).map(|index| format!("m{index}::MODULE,")).collect();
        let count = modules.len();
        let list = format!("pub const ALL: [skc_types::Module; {count}] = [{all}];");
        let main = format!("use {name}::ALL;\n{}", include_str!("../fixtures/render.rs"));

        fs::create_dir_all(folder.join("src")).unwrap();
        fs::copy(workspace.join("Cargo.lock"), folder.join("Cargo.lock")).unwrap();
        fs::write(folder.join("Cargo.toml"), manifest).unwrap();
        fs::write(folder.join("src/lib.rs"), modules.concat() + &list).unwrap();
        fs::write(folder.join("src/main.rs"), main).unwrap();
        Self { folder }
    }

    pub(crate) fn cargo(&self, arguments: &[&str]) -> Printed {
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).join("import-target");
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(arguments).arg("--offline").env("CARGO_TARGET_DIR", target);
        succeed(cargo.current_dir(&self.folder))
    }
}
