//! Definitions and tools that the tests across crates share.

pub mod built_ins;
pub mod child;
pub mod clang;
pub mod cuda;
pub mod deep;
#[cfg(doctest)]
mod docs;
pub mod faults;
pub mod forms;
pub mod graph;
pub mod meshes;
mod nvrtc;
pub mod shapes;

use std::fs;
use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use skc_kernels::Device;

/// The device under test: `SKC_DEVICE`, or the best there is. Without one, the test fails.
pub fn device() -> Device {
    static DEVICE: LazyLock<Device> = LazyLock::new(|| {
        let device = Device::from_env().unwrap();
        announce(format_args!("testing on {}", device.info()));
        device
    });
    DEVICE.clone()
}

/// Prints past the test harness's capture, so that a skip is seen.
pub fn announce(message: impl std::fmt::Display) {
    std::io::stderr().write_all(format!("{message}\n").as_bytes()).unwrap();
}

/// A temporary folder with these files in it.
pub fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::Builder::new().prefix("my dir é").tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

/// cargo, for a crate outside the workspace. All such crates share one target folder inside
/// `scratch`, so that skc is built once for them, and each needs a name of its own.
pub fn outside_cargo(scratch: &str) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.arg("--offline").env("CARGO_TARGET_DIR", Path::new(scratch).join("outside é"));
    cargo.env("CARGO_PROFILE_DEV_DEBUG", "false");
    cargo
}

/// Asserts that some text holds each of `parts`.
#[track_caller]
pub fn assert_mentions(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    for part in parts {
        assert!(text.contains(part), "expected {part:?} in:\n{text}");
    }
}
