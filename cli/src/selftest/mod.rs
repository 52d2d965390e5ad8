//! `skc selftest`: round trips on a device, and a report for its driver's bug tracker.

mod cases;

use std::env;
use std::env::consts::{ARCH, OS};
use std::io::{self, IsTerminal, Write};
use std::process::{Command, Output};

use skc_codegen::Header;
use skc_kernels::{Device, DeviceInfo, Error, verify};

use crate::Result;
use crate::devices::{byte_order, yes_or_no};
use crate::filter::Filter;

#[derive(clap::Args)]
pub(crate) struct Selftest {
    #[command(flatten)]
    filter: Filter,
    /// Test every device that the filters leave [default: the best of them, or SKC_DEVICE]
    #[arg(long)]
    all: bool,
    /// Run one case in this process
    #[arg(long, hide = true)]
    case: Option<String>,
}

impl Selftest {
    pub(crate) fn run(&self) -> Result<()> {
        if let Some(name) = &self.case {
            return run_case(name, &self.filter.selector().select()?);
        }
        let devices = if self.all {
            self.filter.selector().list()?
        } else if self.filter == Filter::default() {
            vec![Device::from_env()?.info().clone()]
        } else {
            vec![self.filter.selector().select()?.info().clone()]
        };
        let mut out = io::stdout().lock();
        writeln!(out, "skc {} selftest on {ARCH} {OS}", env!("CARGO_PKG_VERSION"))?;
        let mut failures = Vec::new();
        for device in &devices {
            describe(&mut out, device)?;
            let failed = test(&mut out, device)?;
            if failed.is_empty() {
                writeln!(out, "\nPASSED: {}", device.name())?;
            } else {
                writeln!(out, "\nFAILED: {} ({})", device.name(), failed.join(", "))?;
                failures.push(device.name());
            }
        }
        if failures.is_empty() {
            return Ok(());
        }
        Err(format!("the test failed on {}", failures.join(" and ")).into())
    }
}

fn describe(out: &mut impl Write, device: &DeviceInfo) -> io::Result<()> {
    let facts = [
        ("device", format!("{} ({}, {})", device.name(), device.kind(), device.vendor())),
        ("platform", format!("{} ({})", device.platform_name(), device.platform_version())),
        ("driver", device.driver_version().into()),
        ("version", device.version().into()),
        ("language", device.c_version().into()),
        ("fp16", yes_or_no(device.has_fp16()).into()),
        ("fp64", yes_or_no(device.has_fp64()).into()),
        ("byte order", byte_order(device).into()),
        ("address bits", device.address_bits().to_string()),
        ("argument bytes", device.max_parameter_size().to_string()),
    ];
    writeln!(out)?;
    facts.iter().try_for_each(|(name, value)| writeln!(out, "{name:16}{value}"))
}

/// Runs each case in a process of its own, so that a driver's crash is a finding like any other.
/// Returns the names of those that failed.
fn test(out: &mut impl Write, device: &DeviceInfo) -> io::Result<Vec<String>> {
    let (cases, mut failed) = (cases::all(), Vec::new());
    for (index, name) in cases.iter().map(Header::name).enumerate() {
        let mut child = Command::new(env::current_exe()?);
        child.args(["selftest", "--case", name, "--device", &device.index().to_string()]);
        let progress = format!("[{}/{}] testing {name}", index + 1, cases.len());
        let Output { status, stdout, stderr } = with_progress(&progress, || child.output())??;
        writeln!(out)?;
        out.write_all(&stdout)?;
        if !status.success() {
            out.write_all(&stderr)?;
            writeln!(out, "{name} failed ({status})")?;
            failed.push(name.to_owned());
        }
    }
    Ok(failed)
}

fn run_case(name: &str, device: &Device) -> Result<()> {
    let header = cases::all().into_iter().find(|header| header.name() == name);
    match verify(device, &header.ok_or("there is no such case")?) {
        Ok(report) => Ok(writeln!(io::stdout(), "{report}")?),
        Err(Error::Mismatch(report)) => {
            writeln!(io::stdout(), "{report}")?;
            Err("Rust and the device disagree".into())
        }
        Err(error) => Err(error.into()),
    }
}

/// Shows a line on a terminal for as long as `work` runs.
fn with_progress<T>(line: &str, work: impl FnOnce() -> T) -> io::Result<T> {
    let mut terminal = io::stderr();
    if !terminal.is_terminal() {
        return Ok(work());
    }
    write!(terminal, "{line}")?;
    let result = work();
    write!(terminal, "\r{:1$}\r", "", line.len())?;
    Ok(result)
}
