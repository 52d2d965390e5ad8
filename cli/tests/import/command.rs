//! Running programs.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};

pub(crate) const FIXTURES: [&str; 6] =
    ["comments", "constants", "corners", "kernels", "refused", "types"];

pub(crate) fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

/// `skc import`, to be run in `folder`.
pub(crate) fn import(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_skc"));
    command.arg("import").current_dir(folder);
    command
}

pub(crate) struct Printed {
    pub(crate) out: String,
    pub(crate) err: String,
}

impl Printed {
    /// Whether the report makes a remark about a definition, on its own line or above a list.
    pub(crate) fn says(&self, name: &str, remark: &str) -> bool {
        let is_listed = |paragraph: &str| {
            let (heading, list) = paragraph.split_once('\n').unwrap_or_default();
            heading.starts_with("Each of these ")
                && heading.contains(remark)
                && list.split_whitespace().any(|listed| listed == name)
        };
        self.err.contains(&format!("`{name}` {remark}")) || self.err.split("\n\n").any(is_listed)
    }
}

#[track_caller]
pub(crate) fn succeed(command: &mut Command) -> Printed {
    let (status, printed) = run(command);
    assert_eq!(status, Some(0), "{command:?}\n{}\n{}", printed.out, printed.err);
    printed
}

pub(crate) fn run(command: &mut Command) -> (Option<i32>, Printed) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    let [out, err] = [stdout, stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    (status.code(), Printed { out, err })
}
