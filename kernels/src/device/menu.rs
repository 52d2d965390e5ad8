//! Asking a person for a device.

use std::io::{BufRead, Write};

use super::info::DeviceInfo;

/// The index of the chosen device, or `None` if the input ends first.
pub(super) fn ask(
    devices: &[DeviceInfo],
    input: impl BufRead,
    mut output: impl Write,
) -> Option<usize> {
    for device in devices {
        writeln!(output, "{device}").ok()?;
    }
    let mut answers = input.lines();
    loop {
        write!(output, "Which device? ").and_then(|()| output.flush()).ok()?;
        let answer = answers.next()?.ok()?.trim().parse().ok();
        if devices.iter().any(|device| Some(device.index()) == answer) {
            return answer;
        }
    }
}
