//! A crate of imported modules, built as a user's would be.

use std::fs;
use std::path::{Path, PathBuf};

use crate::command::{Printed, succeed};

pub(crate) struct Scratch {
    pub(crate) folder: PathBuf,
}

impl Scratch {
    /// Module `i` must be called `m{i}`. Running the crate writes its header `m{i}.h`, and its
    /// list of exports `m{i}.txt`. It verifies the module against the C file in argument `i`.
    pub(crate) fn new(name: &str, modules: &[&str]) -> Self {
        let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
        let workspace = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
        let dependency = |folder| format!("{{ path = {:?} }}", workspace.join(folder));
        let manifest = format!(
            "package = {{ name = {name:?}, edition = '2024' }}\n\
             dependencies = {{ skc-types = {}, skc-codegen = {}, skc-kernels = {} }}\n\
             lints.rust.warnings = 'deny'\n\
             [workspace]\n",
            dependency("skc-types"),
            dependency("codegen"),
            dependency("kernels"),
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
        let mut cargo = skc_tests::outside_cargo(env!("CARGO_TARGET_TMPDIR"));
        cargo.args(arguments);
        succeed(cargo.current_dir(&self.folder))
    }
}
