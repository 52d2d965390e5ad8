//! Starts of whole processes that share a cache.

use std::path::{Path, PathBuf};
use std::{env, fs, thread};

use skc_tests::{child, device};

use crate::{HEAD, builder, run};

/// In a child, builds `k.cl` of the working directory, and checks its answer.
fn child_has_run() -> bool {
    if child::is_running() {
        let builder = builder().file("k.cl").options(env::var("OPTIONS").unwrap());
        assert_eq!(run(builder).unwrap().to_string(), env::var("ANSWER").unwrap());
    }
    child::is_running()
}

struct Home(tempfile::TempDir);

impl Home {
    fn new(includes: &str) -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        home.write("k.cl", &format!("{includes}\n{HEAD} {{ *out = VALUE + MORE; }}"));
        home.write("value.h", "#define VALUE 1");
        home
    }

    fn write(&self, name: &str, text: &str) {
        fs::write(self.0.path().join(name), text).unwrap();
    }

    fn start(&self, more: u32, answer: u32, variables: &[(&str, &str)]) {
        child::run(|command| {
            let command =
                command.current_dir(&self.0).env("XDG_CACHE_HOME", self.0.path().join("cache"));
            let command =
                command.env("OPTIONS", format!("-DMORE={more}")).env("ANSWER", answer.to_string());
            command.env_remove("SKC_NO_CACHE").envs(variables.iter().copied())
        });
    }

    fn folder(&self) -> PathBuf {
        self.0.path().join("cache/skc/programs")
    }

    fn entries(&self) -> Vec<PathBuf> {
        fs::read_dir(self.folder())
            .into_iter()
            .flatten()
            .map(|entry| entry.unwrap().path())
            .collect()
    }
}

/// How many entries skc makes for some programs on this driver.
fn saved(programs: usize) -> usize {
    if device().info().platform_name() == "Portable Computing Language" { 0 } else { programs }
}

/// A file that is written again is a new one.
#[cfg(unix)]
fn identity(path: impl AsRef<Path>) -> u64 {
    std::os::unix::fs::MetadataExt::ino(&fs::metadata(path).unwrap())
}

#[test]
#[cfg(unix)]
fn a_second_start_is_served_and_a_changed_program_is_not() {
    if child_has_run() {
        return;
    }
    let home = Home::new("#include \"value.h\"\n#ifdef ON_THE_HOST\n#include <stdio.h>\n#endif");
    home.start(0, 1, &[]);
    let identities = || Vec::from_iter(home.entries().iter().map(identity));
    let first = identities();
    home.start(0, 1, &[]);
    assert_eq!((first.len(), &first), (saved(1), &identities()));

    home.start(10, 11, &[]);
    home.write("value.h", "#define VALUE 2");
    home.start(10, 12, &[]);
    assert_eq!(home.entries().len(), saved(3));
}

#[test]
fn an_include_that_skc_did_not_read_bypasses_the_cache() {
    if child_has_run() {
        return;
    }
    let home = Home::new("#define NAME \"value.h\"\n#include NAME");
    home.start(0, 1, &[]);
    home.write("value.h", "#define VALUE 2");
    home.start(0, 2, &[]);
    assert_eq!(home.entries().len(), 0);
}

#[test]
fn a_cache_that_is_off_corrupt_blocked_or_raced_for_costs_only_time() {
    if child_has_run() {
        return;
    }
    let home = Home::new("#include \"value.h\"");
    home.start(0, 1, &[("SKC_NO_CACHE", "1")]);
    assert_eq!(home.entries().len(), 0);

    let test = thread::current().name().unwrap().to_owned();
    thread::scope(|scope| {
        for _ in 0..3 {
            let thread = thread::Builder::new().name(test.clone());
            thread.spawn_scoped(scope, || home.start(0, 1, &[])).unwrap();
        }
    });
    assert_eq!(home.entries().len(), saved(1));

    for entry in home.entries() {
        let mut bytes = fs::read(&entry).unwrap();
        let middle = bytes.len() / 2;
        bytes[middle..].fill(0xff);
        fs::write(&entry, &bytes).unwrap();
        home.start(0, 1, &[]);
        assert_ne!(fs::read(&entry).unwrap(), bytes);
    }

    // A file in the folder's place stops root too, as permissions would not.
    _ = fs::remove_dir_all(home.folder());
    fs::create_dir_all(home.folder().parent().unwrap()).unwrap();
    fs::write(home.folder(), "").unwrap();
    home.start(0, 1, &[]);
}
