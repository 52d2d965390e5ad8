//! Runs the current test again in a process of its own, for what belongs to a whole process: its
//! output, its working directory and its environment.

use std::process::Command;
use std::{env, thread};

const VARIABLE: &str = "SKC_TEST_CHILD";

/// Whether this is such a process.
pub fn is_running() -> bool {
    env::var_os(VARIABLE).is_some()
}

/// Asserts that the test passes there, and returns what it printed.
#[track_caller]
pub fn run(prepare: impl FnOnce(&mut Command) -> &mut Command) -> String {
    let mut command = Command::new(env::current_exe().unwrap());
    command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]).env(VARIABLE, "1");
    let output = prepare(&mut command).output().unwrap();
    let text = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success() && text.contains(" 1 passed"), "{}:\n{text}", output.status);
    text
}
