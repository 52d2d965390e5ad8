//! `skc devices` and `skc selftest`, on the device that `SKC_DEVICE` names.

use std::process::Command;

use skc_kernels::{Device, DeviceInfo};
use skc_types::__private::Scalar;

fn device() -> DeviceInfo {
    Device::from_env().unwrap().info().clone()
}

fn skc(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_skc"));
    command.args(arguments);
    command
}

/// Whether the command succeeded, its standard output, and its standard error.
fn run(command: &mut Command) -> (bool, String, String) {
    let output = command.output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    (output.status.success(), out, err)
}

#[test]
fn the_table_shows_what_the_library_sees() {
    let device = device();
    let (_, table, _) = run(&mut skc(&["devices", "--device", &device.index().to_string()]));
    let [platform, _, row] = table.lines().collect::<Vec<_>>()[..] else { panic!("{table}") };
    assert!(platform.starts_with(device.platform_name()), "{table}");
    assert!(row.ends_with(device.name()), "{table}");
    let cells: Vec<_> = row.split_whitespace().collect();
    assert!(
        device.version().contains(cells[2]) && device.c_version().contains(cells[3]),
        "{table}"
    );
    assert_eq!([cells[4] == "yes", cells[5] == "yes"], [device.has_fp16(), device.has_fp64()]);
    assert_eq!(cells[7], device.address_bits().to_string());
    assert_eq!(cells[8], device.max_parameter_size().to_string());
}

#[test]
fn each_filter_keeps_the_device_only_if_it_fits() {
    let device = device();
    let (index, kind) = (device.index().to_string(), device.kind().to_string().to_lowercase());
    for (filter, fits) in [
        ("--fp16", device.has_fp16()),
        ("--fp64", device.has_fp64()),
        ("--type=cpu", kind == "cpu"),
        ("--type=gpu", kind == "gpu"),
    ] {
        let (succeeded, _, message) = run(&mut skc(&["devices", "--device", &index, filter]));
        assert_eq!(succeeded, fits, "{filter}: {message}");
        assert_eq!(message.contains("no OpenCL device matches"), !fits, "{filter}: {message}");
    }
}

#[test]
fn the_selftest_gives_a_verdict_and_accounts_for_every_built_in_type() {
    let device = device();
    let (succeeded, report, progress) = run(&mut skc(&["selftest"]));
    assert!(succeeded && report.contains(&format!("\nPASSED: {}", device.name())), "{report}");
    assert!(report.contains(device.driver_version()), "{report}");
    assert!(!progress.contains("testing"), "progress is for terminals: {progress}");
    for scalar in Scalar::ALL {
        let names =
            ["", "2", "3", "4", "8", "16"].map(|width| format!("{}{width} ", scalar.name()));
        let packed = (scalar != Scalar::Half).then(|| format!("packed_{}3 ", scalar.name()));
        for name in names.into_iter().chain(packed) {
            let row = report.lines().find(|row| row.trim_start_matches("skc_").starts_with(&name));
            let is_missing = scalar == Scalar::Double && !device.has_fp64();
            let outcome = if is_missing { " unsupported" } else { " ok " };
            assert!(row.is_some_and(|row| row.contains(outcome)), "{name}\n{report}");
        }
    }
}

#[test]
fn the_selftest_never_falls_back_to_another_device() {
    for command in [
        skc(&["selftest"]).env("SKC_DEVICE", "no such name"),
        &mut skc(&["selftest", "--all", "--device", "no such name"]),
    ] {
        let (succeeded, report, message) = run(command);
        assert!(!succeeded && report.is_empty(), "{report}");
        assert!(message.contains("no such name") && message.contains(device().name()), "{message}");
    }
}
